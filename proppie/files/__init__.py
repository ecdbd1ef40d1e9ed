"""The file store: a folder or a bucket, which fail alike."""
