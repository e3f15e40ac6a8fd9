# CUDA, HIP and numerical comparisons.
rules:
  - id: out-of-memory
    match: '(?:CUDA|HIP|XPU|MPS backend) (?:error: )?out of memory|\b(?:CUBLAS|CUDNN|HIPBLAS)_STATUS_ALLOC_FAILED|RESOURCE_EXHAUSTED: Out of memory|\b(?:hipErrorOutOfMemory|cudaErrorMemoryAllocation)\b|ResourceExhaustedError: .*OOM'
    weight: hint
    category: resource
    title: The GPU ran out of memory
    advice: Use smaller tensors or batches, and check that nothing else is using the device.
    examples:
      match: ["torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."]

  - id: host-out-of-memory
    match: 'DefaultCPUAllocator: (?:can''t allocate|not enough) memory'
    category: resource
    title: The machine ran out of memory
    examples:
      match: ["RuntimeError: [enforce fail at alloc_cpu.cpp:127] DefaultCPUAllocator: can't allocate memory"]

  - id: kernel-fault
    match: '(?:(?:CUDA|HIP) error|\b(?:cuda|hip)Error\w+): (?:an illegal (?:memory access|instruction)|device-side assert|misaligned address|unspecified launch failure)|Memory access fault by GPU|HSA_STATUS_ERROR_(?:EXCEPTION|MEMORY)'
    category: crash
    title: A GPU kernel faulted
    advice: >-
      Kernels run asynchronously, so the stack may show a later call. Set `CUDA_LAUNCH_BLOCKING=1`, or
      `AMD_SERIALIZE_KERNEL=3` on ROCm, to find the one at fault.
    examples:
      match: ["RuntimeError: CUDA error: an illegal memory access was encountered"]

  - id: no-device
    match: 'No (?:CUDA|HIP) GPUs are available|no (?:CUDA|ROCm)-capable device is detected|Found no NVIDIA driver|CUDA driver version is insufficient|NVIDIA-SMI has failed|Failed to initialize NVML|HW Exception by GPU|(?i:driver/library version mismatch)|unsupported display driver / cuda driver|forward compatibility was attempted on non supported HW|^nvidia-container-cli: (?:initialization|device|detection) error|could not select device driver .*gpu'
    weight: hint
    category: infrastructure
    title: The runner has no working GPU
    examples:
      match: ["RuntimeError: No HIP GPUs are available"]

  - id: broken
    match: 'uncorrectable ECC error|GPU has fallen off the bus'
    weight: hint
    category: infrastructure
    admission: true
    title: The runner's GPU is faulty
    examples:
      match: ["RuntimeError: CUDA error: uncorrectable ECC error encountered"]

  - id: wrong-architecture
    match: 'no kernel image is available for execution|hipErrorNoBinaryForGpu|HIP error: invalid device function'
    category: configuration
    title: The code was not built for this GPU
    advice: Add this GPU's architecture to the build's targets.
    examples:
      match: ["RuntimeError: CUDA error: no kernel image is available for execution on the device"]

  - id: error
    match: '^(?:E\s+)?(?P<message>[\w.]*Error: (?:(?:CUDA|HIP|cuDNN) error|miopenStatus\w+).*)'
    weight: hint
    category: runtime
    title: GPU error
    examples:
      match: ["RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm`"]

  - id: tolerance
    match: '^(?:E\s+)?(?P<message>AssertionError: (?:Tensor-likes|Scalars) are not close!|(?:AssertionError: )?Not equal to tolerance.*)'
    category: test
    title: Numbers differ by more than the tolerance
    examples:
      match: ["AssertionError: Tensor-likes are not close!", "E   Not equal to tolerance rtol=1e-07, atol=0"]
