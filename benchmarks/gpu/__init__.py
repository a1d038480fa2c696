"""What runs in the folder that scripts/gpu-bundle writes."""
