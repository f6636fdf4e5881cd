"""A report value as a scrolling page."""

from rich.style import Style
from rich.table import Table as RichTable
from rich.text import Text
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from huntui.reports.report import Bars, Block, Cell, Figures, Lines, Report, Table
from huntui.tui.background import REPORTS
from huntui.tui.widgets.chart import ChartPane
from huntui.wording import plain


class TableView(Static):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self._column, self._is_reversed = table, -1, False
        self._draw()

    def action_sort(self, column: int) -> None:
        """Figures start from the largest. The same column again turns it round."""
        column %= len(self.table.columns)
        is_same = column == self._column
        self._is_reversed = not self._is_reversed if is_same else self.table.is_numeric(column)
        self._column = column
        self._draw()

    def sort_by_next_column(self) -> None:
        self.action_sort(self._column + 1)

    def reverse(self) -> None:
        self.action_sort(max(self._column, 0))

    def _draw(self) -> None:
        table = self.table
        title = Text(plain(table.title), "bold") if table.title else None
        view = RichTable(
            title=title,
            title_justify="left",
            box=None,
            header_style="underline",
            show_edge=False,
            pad_edge=False,
            min_width=len(table.title),
        )
        for index, name in enumerate(table.columns):
            if index == self._column:
                name += " ▼" if self._is_reversed else " ▲"
            style = Style(
                bold=False, meta={"@click": f"sort({index})"} if table.is_sortable else None
            )
            is_numeric = table.is_numeric(index)
            view.add_column(
                Text.assemble((plain(name), style)),
                justify="right" if is_numeric else "left",
                no_wrap=is_numeric,
                overflow="fold",
            )
        rows = list(zip(table.rows, table.texts(), strict=True))
        if self._column >= 0:
            rows.sort(key=lambda row: _order(row[0][self._column]), reverse=self._is_reversed)
        for _, texts in rows:
            view.add_row(*(Text(plain(text)) for text in texts))
        self.update(view)


def _order(cell: str | Cell) -> tuple[float, str]:
    return (0, cell.casefold()) if isinstance(cell, str) else (cell.value or 0, "")


class ReportPage(VerticalScroll):
    def __init__(self, title: str) -> None:
        super().__init__(id="page", classes="pane")
        self.report: Report | None = None
        self.border_title = title
        self._sortable: list[TableView] = []

    @property
    def is_sortable(self) -> bool:
        return bool(self._sortable)

    def show(self, report: Report) -> None:
        self.report, self.border_title = report, Content(plain(report.title))
        widgets = [_text(report.lead, "lead"), *map(_widget, report.blocks)]
        if report.summary:
            widgets.append(Static(Content(report.summary), classes="summary"))
        self._fill(widgets)

    def show_problem(self, problem: str) -> None:
        self.report = None
        self._fill([_text(f"! {problem}", "lead")])

    def _fill(self, widgets: list[Widget]) -> None:
        self._sortable = [w for w in widgets if isinstance(w, TableView) and w.table.is_sortable]
        self.remove_children()
        self.mount_all(widgets)

    def sort_by_next_column(self) -> None:
        for view in self._sortable:
            view.sort_by_next_column()
            view.scroll_visible(animate=False, top=True)

    def reverse(self) -> None:
        for view in self._sortable:
            view.reverse()


def _text(text: str, classes: str) -> Widget:
    return Static(Content(plain(text)), classes=classes)


def _widget(block: Block) -> Widget:
    if isinstance(block, Bars | Lines):
        pane = ChartPane(REPORTS)
        pane.set_class(isinstance(block, Lines), "-lines")
        pane.show(lambda: block)
        return pane
    if isinstance(block, Figures):
        grid = RichTable.grid(padding=(0, 2))
        grid.title, grid.title_justify = (
            Text(plain(block.title), "bold") if block.title else None,
            "left",
        )
        grid.min_width = len(block.title)
        grid.add_column(no_wrap=True, style="dim")
        grid.add_column(overflow="fold")
        for label, value in block.rows:
            grid.add_row(Text(plain(label)), Text(plain(value)))
        return Static(grid)
    return TableView(block) if isinstance(block, Table) else _text(block, "note")
