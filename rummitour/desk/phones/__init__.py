"""The pages behind a table's QR code."""
