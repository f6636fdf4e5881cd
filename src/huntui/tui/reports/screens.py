"""Each report's screen, by its action's id."""

from huntui.tui.reports.audit import AuditScreen
from huntui.tui.reports.calculator import CalculatorScreen
from huntui.tui.reports.past import LifetimeScreen, LuckScreen, TimeScreen
from huntui.tui.reports.plan import PlanScreen
from huntui.tui.reports.simulate import SimulateScreen

SCREENS = {
    "luck": LuckScreen,
    "lifetime": LifetimeScreen,
    "time": TimeScreen,
    "plan": PlanScreen,
    "simulate": SimulateScreen,
    "audit": AuditScreen,
    "calculator": CalculatorScreen,
}
