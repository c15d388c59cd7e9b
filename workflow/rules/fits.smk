rule fits:
    input:
        [],
