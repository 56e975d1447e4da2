"""What readers see the measures called."""

from resourcekg.language import Phrase
from resourcekg.spread.cascades import ROLES, SENTIMENTS

SCOPES = {
    "all": Phrase("全部资源", "All resources"),
    "top": Phrase("传播最广的 100 项", "The 100 most shared"),
}
NAMES = {
    "speed": Phrase("传播速度（首次分享用时）", "Speed (time to first share)"),
    "range": Phrase("首发范围", "Range"),
    "distance": Phrase("触达人数", "Distance"),
    "depth": Phrase("传播深度", "Depth"),
    "persistence": Phrase("持续时间", "Persistence"),
    "latent": Phrase("潜伏期", "Latent period"),
    "outbreak": Phrase("爆发期", "Outbreak"),
    "receding": Phrase("消退期", "Receding period"),
    **{role: Phrase(f"由{name}创建", f"Created by {role} members") for role, name in ROLES.items()},
    **{mood: Phrase(f"反响以{name}为主", f"Mostly {mood} reception") for mood, name in SENTIMENTS.items()},
    "conflict": Phrase("反响不一", "Reception in conflict"),
}
