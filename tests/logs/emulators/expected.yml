android-offline.log:
  recorded: android-emulator-runner, with a stand-in for adb whose device stays offline
  causes:
    - rule: emulators/no-boot
      category: infrastructure
      message: Timeout waiting for emulator to boot.
      admitted: false
