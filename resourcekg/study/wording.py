"""A student's question taken apart: the words of its subject, and the kind of answer that it wants."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import rjieba

from resourcekg.graph.gazetteer import load_gazetteer
from resourcekg.text import clean, fold

LONGEST_QUESTION = 500

_ASKING_WORDS = """
    什么 什么样 怎么 怎样 怎么样 怎么办 怎么回事 如何 为什么 为何 为啥 啥 咋 咋样 咋办 干嘛 干吗 干什么 干啥
    哪些 哪个 哪里 哪儿 哪首 哪篇 哪位 哪一 哪几 哪种 哪类 哪年 哪一年 哪本 哪部 哪句 哪两 哪三 哪四 哪几个
    哪几种 几个 几种 几类 几条 几点 多少 多久 多大 多长 是否 是不是 有没有 能不能 会不会 要不要 有何 有什么
    何时 何处 何为 何谓 请问 请 请教 老师好 一下 介绍 解释 说明 说说 讲讲 谈谈 告诉 意思 含义 定义 内容
    主要 关于 有关 相关 体现 表达 表现 反映 讲述 提到 理解 看待 可以 应该 能够 需要 知道 这个 那个 这些 那些
    这首 这篇 这句 这种 这样 那样 这么 那么 那种 那首 那篇 那句 一句 一个 一首 一种 一篇 一些 课程 本课 课文
    作品 出自 我们 他们 它们 咱们 你们 以及 还是 或者 叫做 叫作 称为 讲究 是从 到底 究竟 具体 大概 一般 通常
    分别 各自 各是 各有 包括 时候 东西 回事 来着 课上 上课 课件 笔记 里面 里边 里头 当中 其中 所谓 简单
    简述 概括 总结 举个 举例 例子 帮忙 帮我 谢谢 你好 不懂 明白 没听懂 搞不清 记得 忘了 想问 问问 就是 算是
    指的是 是指 才能 才算 还有 而且 但是 如果 因为 所以 然后 已经 一共 总共 之间 方面 情况 进行 属于 觉得
    认为 看来 的话 来说 有点 比较 真的 其实 是因为 起来 出来 之后 以后 后来 当时 现在 这里 那里 一样 不同
    区别 差别 特点 原因 作用 两个 两种 三个 三种 四个 这句话 一句话 一章 这章 这一 这门 我想
    的 地 得 了 是 在 有 和 与 跟 同 及 或 吗 呢 吧 啊 呀 嘛 哈 哦 啦 呗 我 你 他 她 它 谁 哪 这 那 中 里 对 把
    被 就 都 也 还 要 会 能 说 讲 写 指 叫 用 做 来 去 到 从 为 给 个 首 篇 句 么 几 而 之 该 才 又 很 让 着
    过 想 算 各 时 上 下 些 种 一 不 没 再 可 所 等 俩 搞 弄 看 问 这么说
    名词解释 看不懂 不懂 懂 地方 除了 别的 自己 那道 道题 几位 几次 一趟 一道 哪头 哪所 哪家 根据 一直
    直接 向 先 拿 靠 最 好 多 谈 引 得出 那段 那幅 哪件 件 幅 段 却 按 往 当 比 完 后 事 好不好
    反而 不管
    what which who why how when where is are was were the a an of in on to do does did about and or for can i
    me mean means please tell explain ppt
"""
ASKING = frozenset(_ASKING_WORDS.split())
_TEACHER = re.compile("老师(?=[讲说提上课好，,])|这门课")
_RARE = 30
_COMMONEST = 1_000_000

# What is asked of any work. The passage that appreciates it answers these, in whatever words.
_APPRECIATION = re.compile(
    "思想感情|中心思想|主题思想|艺术特色|表现手法|写作手法|写作背景|感情|情感|心情|情怀|情绪|道理|哲理|主旨|主题|寓意"
    "|启示|启发|启迪|感悟|赏析|鉴赏|解读|大意|抒发|表达|传达|蕴含|寄托|告诉|好在|妙在|读懂|这首诗|这首词|这篇文章"
)

ASKS_BYLINE = re.compile("作者是|谁写|谁的作品|朝代")
ASKS_WORDING = re.compile("原文|全文|原句|原诗|[上下]一?句|默写|出自|出处|哪[首篇]")
ASKS_FACT = re.compile("哪一?年|什么时候|何时|多少|几[次岁年]|是谁|在哪")

# Students' words beside textbooks'. A word may stand in several groups.
_SYNONYMS = """
    好处 优点 优势 长处 益处, 坏处 缺点 不足 劣势 弊端 缺陷 局限 短处 毛病, 危害 害处 坏处 伤害 损害 后果
    办法 方法 方式 措施 手段 途径 做法 策略 对策, 步骤 流程 过程 程序 阶段 环节, 种类 类型 分类 类别 分为 分成
    用处 用途 功能 作用 功效 应用, 特征 特点 特性 性质 特色, 目的 目标 宗旨 为了, 条件 前提 要求
    组成 构成 结构 成分 要素 组成部分, 提出 创立 首创 创建 发明 建立 创办 开创 创始, 最早 首次 第一 最先 最初 首先
    开始 开端 起源 起点 源于 兴起, 结束 终止 完成 终结, 去世 逝世 死 卒 病逝 死亡 临终 绝笔, 出生 生于 诞生
    遗愿 遗嘱 遗言 绝笔 临终, 老家 故乡 家乡 籍贯, 想家 思乡 乡愁 思归, 妈妈 母亲 慈母 母爱, 爸爸 父亲
    老婆 妻子 夫人, 老公 丈夫, 小孩 孩子 儿童 幼儿, 老师 教师 教员, 朋友 友人 好友 友情 友谊, 老百姓 百姓 人民 民众
    皇帝 君主 天子 皇上, 当官 做官 仕途 为官 出仕, 辞官 归隐 隐居 弃官, 被贬 贬谪 贬官 贬, 打仗 战争 战役 作战 征战
    打败 战败 击败 失败, 赢 胜利 获胜 战胜, 签 签订 签署 订立, 赔钱 赔款 赔偿, 割地 割让 割, 做生意 贸易 通商 经商
    传到 传入 传播 东传 引进 传来, 派 派遣, 和尚 僧人 僧 高僧 僧侣, 寺庙 寺院 寺, 房子 建筑 房屋
    难过 悲伤 伤心 悲哀 痛苦 哀伤, 开心 高兴 快乐 喜悦, 害怕 恐惧 畏惧, 担心 担忧 忧虑 焦虑, 生气 愤怒
    喜欢 喜爱 爱好 偏好 推崇, 批评 批判 反对 抨击, 看法 观点 主张 见解 态度, 评价 评论 称赞 赞誉
    诚信 信用 守信 诚实, 气节 骨气 节操 气概, 爱国 报国 忧国 家国, 坚持 恒心 毅力, 孝顺 孝心 孝道, 廉洁 清廉 清白
    写法 手法 技巧 笔法, 风格 特色 诗风 词风 画风, 代表作 代表作品 名作 著作, 画 绘画 画作, 雕像 雕塑 雕刻
    读书 学习 求学, 考试 考核 测验, 分数 成绩, 上学 入学 就学, 教书 教学 讲授, 品德 道德 德育 德行
    老板 管理者 领导者 上级 主管, 员工 职工 下属 成员 工人, 公司 企业 组织 厂商, 工资 报酬 薪酬 薪水
    赚钱 利润 收益 盈利, 花钱 成本 费用 开销 代价, 拍板 决定 决策, 鼓励 激励, 交流 沟通, 合作 协作 配合
    玩家 参与人 参与者 局中人, 回报 收益 支付 效用, 出价 报价 竞价, 倒推 逆向 逆推 反推
    预防 防止 避免 防治 防范, 治 治疗 医治, 生病 疾病 患病 发病 得病, 症状 表现 征象, 传染 传播 感染
    吃药 服药 用药 服用, 药 药物 药品, 副作用 不良反应 毒副作用, 发烧 发热, 拉肚子 腹泻, 头疼 头痛, 肚子 腹
    睡觉 睡眠, 睡不着 失眠, 锻炼 运动 健身, 抽烟 吸烟, 喝酒 饮酒 酗酒, 吃饭 饮食 膳食 进食, 胖 肥胖 超重
    眼睛 眼 眼部, 急救 抢救 救护, 流血 出血, 晕倒 昏迷 晕厥, 烫伤 烧伤, 怀孕 妊娠, 叶子 叶片 叶, 长 生长
    变大 增大 增加 升高 提高 上升 增长 变高 变多, 变小 减小 减少 降低 下降 变低 变少, 加快 加速 变快
    快慢 速率 速度, 变化 改变 转变 演变, 加热 升温, 大小 尺寸 体积, 形状 形态 外形 样子, 位置 部位 分布 位于
    计算 求 公式 求解, 判断 判定 判别 鉴别 区分 辨别, 证明 推导 论证, 求导 导数, 衡量 度量 评估 评价 指标
    挑 选择 选取 挑选 选, 换 替换 置换 交换 切换, 扔掉 淘汰 丢弃 删除 去掉, 存 存储 保存 储存 存放 贮藏
    电脑 计算机, 内存 主存, 硬盘 磁盘 外存 辅存, cpu 处理器 处理机, os 操作系统, 卡死 死锁, 排队 队列 等待
    运行 执行 跑, 同时 并发 并行, 抢 抢占 剥夺 竞争 争夺, 出错 错误 故障 异常, 解决 处理 解除 克服 应对
    运输 转运 运送 输送, 合成 制造 产生 生成 形成, 分解 降解 水解, 能量 供能 atp, 变老 衰老 老化
    导致 引起 造成 引发, 影响 因素 取决于, 关系 联系 关联, 意义 价值 重要性 地位, 规则 原则 准则 规律 法则
    相同 一致 相等 等于, 来源 来自 出处 源自, 名字 名称 别名 又称 又名, 古代 古人 古时, 读音 发音 读作 念
"""


class Kind(NamedTuple):
    """A kind of answer: how it is asked for, and how a passage gives it."""

    asked: re.Pattern[str]
    given: re.Pattern[str]


KINDS = tuple(
    Kind(re.compile(asked), re.compile(given))
    for asked, given in (
        (
            "名词解释|什么是|啥是|什么叫|啥叫|何谓|定义|意思|是什么|是啥|指什么",
            "是指|指的是|称为|定义|所谓|叫做|概念|是一[种个]",
        ),
        ("为什么|为啥|为何|原因|怎么会", "因为|由于|原因|所以|因此|导致|为了"),
        ("哪些|哪几|几[种个类条]|哪[两三四五六]", "包括|分为|[两三四五六][种个类大]|[①⑴]|[(（]1[)）]"),
        ("哪一?年|时候|何时|时间|朝代", r"\d{3,4} ?年|世纪|朝代|\b1\d{3}\b"),
        ("区别|不同|差别|不一样|差在", "区别|不同|而|相比|比较"),
        ("作用|[啥么]用|用处|干[嘛啥]|干什么", "作用|功能|用于|用来"),
        ("特点|特征|特色", "特点|特征|特色|特性"),
        ("多少|多大|多久|多长|几次|几岁", r"\d ?[%个首次年天岁种万人倍分小]"),
        ("[怎咋]么?[算求]|公式", "=|公式"),
        ("例子|举例|例题", "例|比如"),
        (ASKS_BYLINE.pattern, "作者：|朝代："),
    )
)


def load_word_lists() -> None:
    """Reads them now. Otherwise each thread of a class's first questions would read its own."""
    _frequencies()
    _synonyms()
    _aliases()


def matching_form(question: str) -> str:
    """Return the question folded, cut to its longest, and without the teacher whom it greets or cites."""
    return _TEACHER.sub(" ", fold(clean(question[:LONGEST_QUESTION])))


def subject_words(question: str, is_in_course: Callable[[str], bool]) -> list[str]:
    """Return the folded question's words, once each and without those that only ask."""
    words: list[str] = []
    characters = ""
    # The segmenter's guesses at new words are often wrong, so the course decides which characters belong together.
    for word in rjieba.cut(question, False):
        if len(word) == 1 and word.isalnum() and not word.isascii():
            characters += word
            continue
        words += _joined(characters, is_in_course)
        characters = ""
        if any(map(str.isalnum, word)) and not only_asks(word):
            words += _parted(word, is_in_course)
    words += _joined(characters, is_in_course)
    return list(dict.fromkeys(word for word in words if not only_asks(word)))


def rarity(word: str) -> float:
    """Return how rare the word is in Chinese at large, from 0 for 的 to 1 for a name or a technical term."""
    return 1 - math.log(_frequencies().get(word, _RARE) / _RARE) / math.log(_COMMONEST / _RARE)


def is_noun(word: str) -> bool:
    return len(word) > 1 and (word.isascii() or rjieba.tag(word)[0][1].startswith(("n", "j", "l")))


def only_asks(word: str) -> bool:
    """Whether it is an asking word or a row of them, as 是啥意思 is."""
    if word.isascii():
        return word in ASKING or not word
    return any(word[:stop] in ASKING and only_asks(word[stop:]) for stop in range(1, len(word) + 1))


def _joined(characters: str, is_in_course: Callable[[str], bool]) -> Iterator[str]:
    """Yield the longest runs that the course or the synonyms have, such as a name that no dictionary knows."""
    start = 0
    while start < len(characters):
        stop = start + 1
        for end in (start + 2, start + 3):
            if end <= len(characters) and synonyms(characters[start:end]):
                stop = end
        while (
            stop < len(characters)
            and ASKING.isdisjoint(characters[start : stop + 1])
            and is_in_course(characters[start : stop + 1])
        ):
            stop += 1
        yield characters[start:stop]
        start = stop


def _parted(word: str, is_in_course: Callable[[str], bool]) -> list[str]:
    """Return the halves of a compound such as 操作步骤 that the course does not have whole."""
    halves = [word[:2], word[2:]]
    if len(word) == 4 and not is_in_course(word) and all(half in _frequencies() for half in halves):
        return halves
    return [word]


@cache
def _frequencies() -> dict[str, int]:
    """Return the counts of the words that are not rare, from jieba's dictionary. Importing jieba would take longer."""
    dictionary = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text("utf-8")
    counted = re.findall(r"^(\S+) (\d{2,})", dictionary, re.M)
    return {word: min(int(count), _COMMONEST) for word, count in counted if int(count) > _RARE}


def without_appreciation(question: str) -> str:
    return _APPRECIATION.sub(" ", question)


def other_names(word: str) -> frozenset[str]:
    """Return the other names of a person, work or term."""
    return _aliases().get(word, frozenset())


def synonyms(word: str) -> frozenset[str]:
    return _synonyms().get(word, frozenset())


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    return _others([group.split() for group in re.split("[,\n]", _SYNONYMS)])


@cache
def _aliases() -> dict[str, frozenset[str]]:
    gazetteer = load_gazetteer()
    titles = {spelling: work.title for spelling, work in gazetteer.works.items()}
    spellings = defaultdict(list)
    for names in (gazetteer.authors, gazetteer.terms, titles):
        for spelling, name in names.items():
            spellings[name].append(spelling)
    return _others(list(spellings.values()))


def _others(groups: list[list[str]]) -> dict[str, frozenset[str]]:
    others: dict[str, frozenset[str]] = defaultdict(frozenset)
    for group in groups:
        for word in group:
            others[word] |= set(group) - {word}
    return dict(others)
