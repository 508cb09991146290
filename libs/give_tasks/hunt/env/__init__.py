"""The hunt's Gymnasium environments. `import give.env` registers them."""
