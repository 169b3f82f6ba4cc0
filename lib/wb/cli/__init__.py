"""The executables: arguments and piped records in, records out."""
