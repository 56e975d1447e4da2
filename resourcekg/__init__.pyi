from .activity.guessing import MappedField as MappedField
from .activity.roster import Roster as Roster
from .activity.times import DateOrder as DateOrder
from .cases.model import Case as Case
from .course.outline_table import OutlineRow as OutlineRow
from .documents import Passage as Passage
from .errors import ResourceKGError as ResourceKGError
from .graph import Era as Era, Graph as Graph, LoadSummary as LoadSummary, Match as Match, Rule as Rule
from .library import Element as Element, Library as Library
from .library.checking import Fault as Fault
from .library.differences import Difference as Difference
from .library.editing import Change as Change
from .matrix.entry import Entry as Entry, Origin as Origin, Status as Status
from .matrix.findings import Finding as Finding
from .matrix.rows import MatrixRow as MatrixRow
from .packs.summary import LeftOut as LeftOut, PackChapter as PackChapter, PackContents as PackContents
from .predict.classifying import LabelQuality as LabelQuality, Trial as Trial
from .predict.outcomes import OutcomeQuality as OutcomeQuality
from .recommend import Evaluation as Evaluation, Recommendation as Recommendation
from .scoring.evaluation import ScoringEvaluation as ScoringEvaluation
from .scoring.expanding import Proposal as Proposal
from .spread.forecasting import Forecast as Forecast, ForecastTrial as ForecastTrial
from .spread.measures import Spread as Spread, Statistic as Statistic
from .store.imports import PastImport as PastImport
from .study.class_progress import (
    ChapterProgress as ChapterProgress,
    ElementProgress as ElementProgress,
    EntryProgress as EntryProgress,
    StudentProgress as StudentProgress,
    Studied as Studied,
)
from .study.history import Marked as Marked
from .study.path import Step as Step, StudyPath as StudyPath
from .study.profile import Profile as Profile
from .training.run import Run as Run
from .workspace import Settings as Settings, Workspace as Workspace
from .workspace.access import (
    Card as Card,
    Download as Download,
    Link as Link,
    Listed as Listed,
    Material as Material,
    Shareable as Shareable,
    ShareableChapter as ShareableChapter,
)
from .workspace.assist import Assisted as Assisted
from .workspace.cases import ImportedCases as ImportedCases, SuggestedCase as SuggestedCase
from .workspace.class_progress import ClassProgress as ClassProgress, ProgressView as ProgressView
from .workspace.classifier import Classified as Classified
from .workspace.concepts import ConceptChange as ConceptChange, ConceptRow as ConceptRow
from .workspace.course_files import Added as Added, CourseFile as CourseFile
from .workspace.course_states import CourseState as CourseState
from .workspace.courses import CourseSummary as CourseSummary
from .workspace.display import Display as Display, Figure as Figure, Section as Section
from .workspace.forms import (
    Filled as Filled,
    FilledFolder as FilledFolder,
    FormQuestion as FormQuestion,
    UnclearFormError as UnclearFormError,
)
from .workspace.handouts import Playable as Playable
from .workspace.imports import Imported as Imported, ImportPreview as ImportPreview
from .workspace.keywords import Expansion as Expansion
from .workspace.model import ModelState as ModelState
from .workspace.networks import Trained as Trained
from .workspace.outcomes import Risk as Risk, Term as Term
from .workspace.outline_editor import (
    OutlineChange as OutlineChange,
    OutlineChapter as OutlineChapter,
    OutlineCut as OutlineCut,
    OutlinePart as OutlinePart,
    OutlineView as OutlineView,
    StaleOutline as StaleOutline,
)
from .workspace.packs import (
    ExportedPack as ExportedPack,
    ImportedPack as ImportedPack,
    PartSource as PartSource,
)
from .workspace.questions import Answer as Answer
from .workspace.reading_list import ReadingList as ReadingList
from .workspace.review import Decision as Decision
from .workspace.review_steps import ReviewStep as ReviewStep
from .workspace.review_table import ReviewRow as ReviewRow
from .workspace.score import FileState as FileState, ScoringRun as ScoringRun
from .workspace.spread import SpreadReport as SpreadReport
