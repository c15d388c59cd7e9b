rule paper:
    input:
        [],
