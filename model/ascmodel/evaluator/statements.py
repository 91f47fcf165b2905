"""The effect of a script's statements."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.comprehensions import UnknownRest
from ascmodel.evaluator.definitions import DefinitionEvaluator
from ascmodel.evaluator.objects import Function, Object, Scope
from ascmodel.evaluator.values import Module, Thing, Unknown, check_call_depth, check_count, expect
from ascmodel.findings import Severity
from ascmodel.i18n import tr

_NO_MESSAGE_MODULES = ("__future__", "typing", "dataclasses")


@dataclass(frozen=True)
class Jump:
    """A `return`, `break` or `continue` on its way out."""

    kind: type
    value: Any = None


def python_failure(error: Exception, line: int | None = None) -> InputError:
    message = tr("Python would fail here: {reason}.", reason=f"{type(error).__name__}: {error}"[:200])
    return InputError(message, line=line)


class StatementEvaluator(DefinitionEvaluator):
    _depth = 0

    def run(self, block: Iterable[ast.stmt]) -> Jump | None:
        reading = self.reading
        for statement in block:
            reading.line = statement.lineno
            try:
                jump: Jump | None = self.visit(statement)
            except InputError as error:
                if error.line is None:
                    error.line, error.column = statement.lineno, None
                raise
            except (TypeError, ValueError, LookupError, ArithmeticError) as error:
                raise python_failure(error, statement.lineno) from None
            if jump:
                return jump
        return None

    def run_function(self, function: Function, scope: Scope) -> Any:
        check_call_depth(self._depth + 1)
        self.budget.spend(len(scope.names))
        caller = self.reading.line
        self._depth += 1
        try:
            with self.inside(scope):
                jump = self.run(function.body)
        finally:
            self._depth -= 1
        self.reading.line = caller
        return jump and jump.value

    def assign(self, target: ast.expr, value: Any) -> None:
        if type(target) is ast.Attribute:
            self.set_attribute(self.defined(target.value), target.attr, value)
        elif isinstance(target, ast.Name):
            self.scope.bind(target.id, self.condition or value)
        elif isinstance(target, ast.Subscript):
            self.assign_item(self.defined(target.value), self.key(target.slice), value)
        else:
            self._unpack(expect(target, ast.Tuple | ast.List, "name").elts, value)

    def assign_item(self, owner: Any, key: Any, value: Any) -> None:
        if type(owner) is Unknown:
            self.hand_over(owner, value)
            return
        expect(owner, list | dict, "list")
        may_grow = self.condition and (isinstance(key, slice) or (isinstance(owner, dict) and key not in owner))
        if type(key) is Unknown or may_grow:
            self.spoil(owner, self.condition or key)
        else:
            owner[key] = self.library.items(value) if isinstance(key, slice) else self.condition or value
            self.budget.spend(len(owner) // 512 if isinstance(key, slice) else 0)
            check_count(len(owner))

    def _unpack(self, targets: list[ast.expr], value: Any) -> None:
        value = self.library.listed(value)
        values = [value] * len(targets) if type(value) is Unknown else self.library.items(value)
        star = next((place for place, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
        if star is not None and len(values) >= len(targets) - 1:
            end = len(values) - (len(targets) - star - 1)
            values[star:end] = [value if type(value) is Unknown else values[star:end]]
        if len(values) != len(targets):
            raise InputError(tr("{given} values cannot fill {wanted} names.", given=len(values), wanted=len(targets)))
        for target, item in zip(targets, values, strict=True):
            self.assign(target.value if isinstance(target, ast.Starred) else target, item)

    def on_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.visit(node.value))

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        """The parts of the target are evaluated once, though it is both read and written."""
        target = node.target
        if isinstance(target, ast.Attribute):
            target = ast.Attribute(ast.Constant(self.defined(target.value)), target.attr)
        elif isinstance(target, ast.Subscript):
            target = ast.Subscript(ast.Constant(self.defined(target.value)), ast.Constant(self.key(target.slice)))
        self.update(ast.copy_location(ast.AugAssign(ast.copy_location(target, node.target), node.op, node.value), node))

    def update(self, node: ast.AugAssign) -> None:
        old, more = self.defined(node.target), self.library.listed(self.visit(node.value))
        is_unsure = self.condition or type(more) is Unknown
        if isinstance(old, dict) and not is_unsure:
            old |= self.library.binary(type(node.op), old, more)
        elif not isinstance(old, list):
            old = self.library.binary(type(node.op), old, more)
        elif is_unsure:
            self.spoil(old, self.condition or more)
        elif isinstance(node.op, ast.Add):
            old += self.library.items(more)
            check_count(len(old))
        else:
            old[:] = self.library.binary(type(node.op), old, more)
        self.assign(node.target, old)

    def on_Pass(self, node: ast.stmt) -> None:
        pass

    def on_Assert(self, node: ast.Assert) -> None:
        """It is taken to hold, so it is evaluated only if that may change something."""
        self.unseen_steps += 1
        if any(map(self._may_change, ast.walk(node.test))):
            self.visit(node.test)

    def _may_change(self, node: ast.AST) -> bool:
        self.budget.spend(1)
        match node:
            case ast.Call(ast.Name(name)):
                holder = self.scope.holder(name)
                return name == "next" or bool(holder and isinstance(holder.names[name], Function))
            case ast.Call(ast.Attribute(_, name)):
                return name in ("pop", "setdefault")
        return isinstance(node, ast.NamedExpr)

    def on_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript) and isinstance(owner := self.visit(target.value), list | dict):
                self.budget.spend(len(owner) // 64)
                key: Any = self.condition or self.key(target.slice)
                del owner[key.refuse() if type(key) is Unknown else key]
            elif isinstance(target, ast.Attribute) and isinstance(holder := self.visit(target.value), Object):
                del holder.members[self.condition.refuse() if self.condition else target.attr]
            elif isinstance(target, ast.Tuple | ast.List):
                self.on_Delete(ast.Delete(target.elts))

    def on_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        self.budget.spend(len(node.names))
        for name in node.names:
            holder = self.scope.holder(name) if isinstance(node, ast.Nonlocal) else None
            self.scope.shared[name] = holder or self.globals

    on_Nonlocal = on_Global

    def on_Return(self, node: ast.Return) -> Jump:
        return Jump(ast.Return, node.value and self.visit(node.value))

    def on_Break(self, node: ast.Break | ast.Continue) -> Jump:
        return Jump(type(node))

    on_Continue = on_Break

    def on_Raise(self, node: ast.Raise) -> None:
        self.unseen_steps += 1
        if not self.condition:
            raise InputError(tr("The script raises an error here."))

    def on_If(self, node: ast.If) -> Jump | None:
        test = self.visit(node.test)
        if type(test) is not Unknown:
            return self.run(node.body if test else node.orelse)
        with self.depending_on(test):
            # What follows a jump that may or may not happen is uncertain too, so there is no going on.
            if self.run(node.body) or self.run(node.orelse):
                test.refuse()
        return None

    def on_For(self, node: ast.For) -> Jump | None:
        for item in self.rounds(self.visit(node.iter)):
            if type(item) is UnknownRest:
                self.assign(node.target, item.unknown)
                return self._uncertain_loop(node, item.unknown)
            self.assign(node.target, item)
            if (jump := self.run(node.body)) and jump.kind is not ast.Continue:
                return jump if jump.kind is ast.Return else None
        return self.run(node.orelse)

    def on_While(self, node: ast.While) -> Jump | None:
        while test := self.visit(node.test):
            if type(test) is Unknown:
                return self._uncertain_loop(node, test)
            if (jump := self.run(node.body)) and jump.kind is not ast.Continue:
                return jump if jump.kind is ast.Return else None
        return self.run(node.orelse)

    def _uncertain_loop(self, node: ast.For | ast.While, unknown: Unknown) -> Jump | None:
        with self.depending_on(unknown):
            jumps = [self.run(node.body), self.run(node.orelse)]
        return Jump(ast.Return, unknown) if any(jump and jump.kind is ast.Return for jump in jumps) else None

    def on_With(self, node: ast.With) -> Jump | None:
        entered = []
        for item in node.items:
            value = self.visit(item.context_expr)
            if isinstance(value, Object):
                entered.append(value)
                value = self.call(value.get("__enter__"), [], {})
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        jump = self.run(node.body)
        for manager in reversed(entered):
            self.call(manager.get("__exit__"), [None] * 3, {})
        return jump

    def on_Try(self, node: ast.Try) -> Jump | None:
        """Handlers never run: what cannot be evaluated is reported, not caught."""
        steps = self.unseen_steps
        jump = self.run(node.body)
        may_fail = self.unseen_steps > steps
        jump = jump or self.run(node.orelse)
        if may_fail:
            jump = self._after_handlers(node.handlers, jump)
        return self.run(node.finalbody) or jump

    def _after_handlers(self, handlers: list[ast.ExceptHandler], jump: Jump | None) -> Jump | None:
        """The plain values that a handler would replace are unknown. One that gives up on the script is not heeded."""
        for part in (part for handler in handlers for part in ast.walk(handler)):
            self.budget.spend(1)
            match part:
                case ast.Name(name, ast.Store()):
                    if (holder := self.scope.holder(name)) and not isinstance(holder.names[name], Thing | Unknown):
                        self.scope.bind(name, Unknown(f"except: {name}"))
                case ast.Return() if jump and isinstance(jump.value, int | float | str):
                    jump = Jump(ast.Return, Unknown("except: return"))
        return jump

    def on_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            path = alias.name if alias.asname else alias.name.partition(".")[0]
            self.scope.bind(alias.asname or path, self.module(path))

    def on_ImportFrom(self, node: ast.ImportFrom) -> None:
        path = node.module or ""
        for alias in node.names:
            if alias.name != "*":
                self.scope.bind(alias.asname or alias.name, self.module(f"{path}.{alias.name}"))
            elif isinstance(module := self.module(path), Module):
                self.scope.names.update(module.members)
                self.wildcard = module.others or self.wildcard
            else:
                self.wildcard = self.wildcard or Unknown

    def module(self, path: str) -> Any:
        """The toolchain's modules are known under any package, since installations differ."""
        parts = path.split(".")
        self.budget.spend(len(parts))
        for place, part in reversed(list(enumerate(parts))):
            if part in self.modules and (place == 0 or part not in self.library.modules):
                found: Any = self.modules[part]
                for name in parts[place + 1 :]:
                    found = found.get(name) if isinstance(found, Module) else Unknown(path)
                return found
        if parts[0] not in _NO_MESSAGE_MODULES:
            self.unseen_steps += 1
            message = tr("{name} was not imported: scripts are read, never run.", name=parts[0] or path)
            self.reading.notice("script-skipped", Severity.INFO, message)
        return Unknown(path)
