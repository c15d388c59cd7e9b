rule observer:
    input:
        [],
