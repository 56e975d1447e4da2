"""A model's tokenizer, refused if it would give wrong vectors without a sign."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from resourcekg.language import Phrase
from resourcekg.scoring.encoder.settings import broken_model, read_config

MAX_TOKENS = 512
# bert-base-chinese has no tokens for the marks on the left.
KNOWN_MARKS = str.maketrans("“”‘’—…", "「」『』-.")
_COMMON_CHINESE = "我们在课堂上学习历史文化热爱祖国诚实守信勤劳勇敢尊重自然"
_MOST_UNKNOWN = 0.1
# Some models round their table of embeddings up.
_MOST_SPARE_EMBEDDINGS = 128


def load_tokenizer(name: str, folder: Path) -> Tokenizer:
    config = read_config(name, folder)
    embeddings = config.get("vocab_size")
    has_json = (folder / "tokenizer.json").exists()
    try:
        if has_json:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        else:
            from transformers import AutoTokenizer

            tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(_most_tokens(config))
        ids = tokenizer.encode(_COMMON_CHINESE, add_special_tokens=False).ids
    except Exception as error:  # The tokenizers package raises plain Exception.
        cause = Phrase("分词器文件不完整或已损坏。", "its tokenizer's files are cut off or damaged.")
        raise broken_model(name, cause) from error
    unknown = sum(str(tokenizer.id_to_token(id)).lower() in ("[unk]", "<unk>") for id in ids)
    if unknown >= _MOST_UNKNOWN * len(ids):
        cause = Phrase("它的分词器不认识常用汉字。", "its tokenizer turns common Chinese into [UNK].")
        raise broken_model(name, cause)
    if embeddings:
        spare = embeddings - tokenizer.get_vocab_size(with_added_tokens=False)
        # Unlike JSON, a plain list of tokens still reads when it is cut off.
        if spare < 0 or (not has_json and spare > _MOST_SPARE_EMBEDDINGS):
            cause = Phrase(
                "词表不完整，或不属于这个模型。", "its vocabulary is cut off, or is another model's."
            )
            raise broken_model(name, cause)
    return tokenizer


def _most_tokens(config: dict[str, Any]) -> int:
    """Return how many tokens of a passage the model has positions for."""
    positions = int(config.get("max_position_embeddings") or MAX_TOKENS)
    # RoBERTa and its kin count their positions from 2.
    skipped = 0 if config.get("model_type") == "bert" else 2
    return min(positions - skipped, MAX_TOKENS)
