"""The AMDGPU cost table: its generator and its checks."""
