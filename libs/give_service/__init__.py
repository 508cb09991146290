"""What a service is built on: its harness, and an edge's link to the world service."""
