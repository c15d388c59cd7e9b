rule audit_checks:
    input:
        [],
