rule record_provenance:
    input:
        [],
