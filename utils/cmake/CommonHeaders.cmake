# Most of a file's compile time goes into the same few headers.

set(ir_headers
    <llvm/IR/IRBuilder.h>
    <llvm/IR/Module.h>
    <llvm/IR/PatternMatch.h>
    <llvm/Support/CommandLine.h>)
set(analysis_headers
    <llvm/Analysis/TargetTransformInfo.h>
    <llvm/Analysis/ValueTracking.h>)
set(codegen_headers
    ${ir_headers}
    ${analysis_headers}
    <llvm/CodeGen/LiveIntervals.h>
    <llvm/CodeGen/MachineDominators.h>
    <llvm/CodeGen/MachineFunctionPass.h>
    <llvm/CodeGen/MachinePassManager.h>
    <llvm/CodeGen/TargetLowering.h>
    <llvm/CodeGen/TargetPassConfig.h>
    <llvm/Target/TargetMachine.h>)
set(amdgpu_headers
    ${codegen_headers}
    <AMDGPU.h>
    <AMDGPUTargetMachine.h>
    <GCNSubtarget.h>
    <SIMachineFunctionInfo.h>
    <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
    <llvm/IR/IntrinsicsAMDGPU.h>)
