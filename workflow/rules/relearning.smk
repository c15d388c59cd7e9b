rule relearning:
    input:
        [],
