rule audit_calibration:
    input:
        [],
