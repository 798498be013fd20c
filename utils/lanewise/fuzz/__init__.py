"""The kernel generator and the differential campaign behind utils/fuzz."""
