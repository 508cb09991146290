"""Fine-tunes a small chat model on `give export --format chat`, for a few steps. It needs `trl` alone."""

import argparse

from datasets import get_dataset_config_names, load_dataset
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("export", help="the export's folder")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--seat", default="system", help="the seat to learn")
parser.add_argument("--steps", type=int, default=10)
parser.add_argument("--out", default="finetuned")
parser.add_argument("--preferences", action="store_true", help="learn from the preference pairs instead")
asked = parser.parse_args()

settings = {"max_steps": asked.steps, "per_device_train_batch_size": 1, "max_length": 512, "logging_steps": 1}
settings |= {"use_cpu": True, "bf16": False, "gradient_checkpointing": False, "save_strategy": "no"}
if asked.preferences:
    if "preferences" not in get_dataset_config_names(asked.export):
        parser.error("the export has no preference pairs")
    pairs = load_dataset(asked.export, "preferences", split="train")
    trainer = DPOTrainer(asked.model, args=DPOConfig(asked.out, **settings), train_dataset=pairs)
else:
    chats = load_dataset(asked.export, split="train").filter(lambda chat: chat["seat"] == asked.seat)
    config = SFTConfig(asked.out, learning_rate=1e-4, **settings)
    trainer = SFTTrainer(asked.model, args=config, train_dataset=chats)
trainer.train()
trainer.save_model()
