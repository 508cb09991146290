"""Baselines on pretrained models. PyTorch and transformers are imported only when one is loaded."""
