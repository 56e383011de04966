"""Getting at files: decoding, zips and downloads."""
