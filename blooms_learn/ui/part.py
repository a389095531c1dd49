"""A page is a tree of parts, each of them plain data. A front end shows the tree, and passes on what the user does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Self

if TYPE_CHECKING:
    from blooms_learn.ui.visit import Visit

Message = dict[str, Any]

_NUMBERS = count(1)


class Part:
    """`kind` names the script that shows it, and `fields` are the attributes that the script gets.

    After every event, each part in view is told to `draw`, from the top of its page down.
    """

    kind: ClassVar[str] = "box"
    fields: ClassVar[tuple[str, ...]] = ()
    parent: "Part | None" = None
    version = 0
    draw: Callable[[], object] = tuple
    classes: tuple[str, ...] = ()
    children: tuple["Part", ...] = ()

    def __init__(self, children: Iterable["Part"] = (), classes: str = "") -> None:
        self.name, self.children, self.classes = str(next(_NUMBERS)), tuple(children), tuple(classes.split())

    def __setattr__(self, name: str, value: Any) -> None:
        is_news = (name in self.fields or name in ("classes", "children")) and value != getattr(self, name, None)
        super().__setattr__(name, value)
        if name == "children":
            for child in value:
                child.parent = self
        if is_news:
            self.changed()

    @property
    def top(self) -> "Part":
        return self.parent.top if self.parent else self

    @property
    def visit(self) -> "Visit | None":
        """None until the part is on a page."""
        return self.parent.visit if self.parent else None

    def state(self) -> Message:
        fields = {name: getattr(self, name) for name in self.fields}
        return {"kind": self.kind, "classes": self.classes, "children": [it.name for it in self.children], **fields}

    def changed(self) -> None:
        self.version += 1
        self.top.tell(None)

    def send(self, content: Message, buffers: Sequence[bytes] = ()) -> None:
        """To this part's script, of something that happens once, such as a download."""
        self.top.tell((self, content, buffers))

    def tell(self, message: tuple["Part", Message, Sequence[bytes]] | None) -> None:
        """The top of a page passes this on to whoever shows it. None says only that something has changed."""

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        """From this part's script."""

    def redraw(self) -> None:
        if "blooms-hidden" not in self.classes:
            self.draw()
            for child in self.children:
                child.redraw()

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def add_class(self, name: str, is_set: bool = True) -> Self:
        if is_set != (name in self.classes):
            self.classes = (*self.classes, name) if is_set else tuple(it for it in self.classes if it != name)
        return self

    def set_visible(self, visible: bool) -> Self:
        return self.add_class("blooms-hidden", not visible)

    def drawn_by(self, draw: Callable[[], object]) -> Self:
        self.draw = draw
        return self
