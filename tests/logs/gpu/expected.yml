ecc.log:
  recorded: CuPy 14 and CUDA 13's runtime, over a stub of the driver that returns error 214
  causes:
    - rule: gpu/broken
      category: infrastructure
      message: 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorECCUncorrectable: uncorrectable ECC error encountered'
      location: /app/train.py:3
      admitted: true

illegal-address.log:
  recorded: CuPy 14 and CUDA 13's runtime, over a stub of the driver that returns error 700
  causes:
    - rule: gpu/kernel-fault
      category: crash
      message: 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered'
      location: /app/train.py:3

no-device.log:
  recorded: CuPy 14 and CUDA 13's runtime, over a stub of the driver that returns error 100
  causes:
    - rule: gpu/no-device
      category: infrastructure
      message: 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorNoDevice: no CUDA-capable device is detected'
      location: /app/train.py:3
      admitted: false

out-of-memory.log:
  recorded: CuPy 14 and CUDA 13's runtime, over a stub of the driver that returns error 2
  causes:
    - rule: gpu/out-of-memory
      category: resource
      message: 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorMemoryAllocation: out of memory'
      location: /app/train.py:3

wrong-architecture.log:
  recorded: CuPy 14 and CUDA 13's runtime, over a stub of the driver that returns error 209
  causes:
    - rule: gpu/wrong-architecture
      category: configuration
      message: 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorNoKernelImageForDevice: no kernel image is available for execution on the device'
      location: /app/train.py:3
