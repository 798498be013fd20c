# Most of a back-end file's compile time goes into the same few headers.

set(common_headers
    <llvm/Analysis/TargetTransformInfo.h>
    <llvm/Analysis/ValueTracking.h>
    <llvm/CodeGen/LiveIntervals.h>
    <llvm/CodeGen/MachineDominators.h>
    <llvm/CodeGen/MachineFunctionPass.h>
    <llvm/CodeGen/MachinePassManager.h>
    <llvm/CodeGen/TargetLowering.h>
    <llvm/CodeGen/TargetPassConfig.h>
    <llvm/IR/IRBuilder.h>
    <llvm/IR/Module.h>
    <llvm/IR/PatternMatch.h>
    <llvm/Support/CommandLine.h>
    <llvm/Target/TargetMachine.h>)

target_precompile_headers(LLVMNVPTXCodeGen PRIVATE ${common_headers})
target_precompile_headers(LLVMAMDGPUCodeGen PRIVATE ${common_headers}
  <AMDGPU.h> <AMDGPUTargetMachine.h> <GCNSubtarget.h> <SIMachineFunctionInfo.h>
  <llvm/CodeGen/GlobalISel/MachineIRBuilder.h> <llvm/IR/IntrinsicsAMDGPU.h>)
