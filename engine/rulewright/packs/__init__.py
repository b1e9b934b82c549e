"""YAML with positions, then requires, patches, schemas, kinds and scripts: linked, immutable `Rules`."""
