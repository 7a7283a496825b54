"""From what someone typed to a formula, or to a sentence saying where it went wrong."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from combat.rules.notation.checks import check_rollable
from combat.rules.notation.formula import (
    Bracketed,
    Comparison,
    Dice,
    Explode,
    Formula,
    Negated,
    NotationError,
    Operation,
    Select,
    Term,
)
from combat.rules.notation.labels import split_label
from combat.rules.notation.limits import MAX_LENGTH, MAX_NESTING, MAX_NUMBER

# Phones and word processors put these in for the plain signs.
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


def read(text: str) -> Formula:
    """Check an expression without rolling it. Whatever this accepts can be rolled."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll can be at most {MAX_LENGTH} characters long.")
    if re.search(r"[\x00-\x08\x0e-\x1b\ud800-\udfff]", text):
        raise NotationError("The roll holds a control character. Type it again as plain text.")
    dice, label = split_label(text.strip())
    dice = dice.strip().lower().translate(_PLAIN_SIGNS)
    if not dice:
        raise NotationError("Say which dice to roll, such as 2d6+1.")
    if max(accumulate((sign == "(") - (sign == ")") for sign in dice)) > MAX_NESTING:
        raise NotationError(f"Brackets can be nested at most {MAX_NESTING} deep.")
    if "!=" in dice:
        raise NotationError("“!=” is not understood: compare with >=, >, <=, < or =.")
    if re.search(r"\sx(?!\s*[<>=0-9])", dice):
        raise NotationError(f"“{dice}” has an x on its own. Multiply with *, or explode with !.")
    # Foundry's way to roll with advantage; of two dice, only one can be meant.
    dice = re.sub(r"\b2d[0-9]+k[hl](?!\s*[0-9])", r"\g<0>1", dice)
    try:
        formula: Formula = _parser().parse(dice)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise NotationError(_explain(dice, error)) from None
    check_rollable(formula.term)
    return replace(formula, label=label)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


def _explain(dice: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        missing = "a closing bracket" if "RPAR" in (error.accepts or ()) else "a number"
        return f"“{dice}” stops short: {missing} should follow."
    place = error.pos_in_stream
    before, rest = dice[:place].strip(), dice[place:]
    if not before:
        return f"“{rest}” does not start with dice or a number. Try something like 2d6+1."
    if rest[0].isdigit() and before.endswith("x"):
        hint = "Multiply with *, as in 2d6*3; explode with ! or x>=5."
    elif rest[0] in "+-*/<>=" and any(sign in before for sign in "<>="):
        hint = "A test of the total comes last. To count dice in a sum, write 5d6cs>=4+1."
    elif rest.startswith("d") and before[-1].isdigit():
        hint = "Add dice with +, as in 2d6+d8; drop the lowest with dl, as in 4d6dl1."
    else:
        hint = "Rolls look like 2d6+1, 4d6kh3 or d20 # label."
    return f"“{rest}” cannot follow “{before}”. {hint}"


def _pool_or_total(dice: Dice, comparison: Comparison) -> Formula:
    """Read a comparison that directly follows lone dice, as tabletops disagree on it.

    Against a number that one die can show, three or more plain dice are a pool (5d6>=4).
    Two are added up, as a Vitality defence is (2d7>=6).
    """
    total = Formula(dice, comparison)
    names_a_face = 1 <= comparison.target <= dice.sides and comparison.passing(1, dice.sides)
    if dice.success or not names_a_face:
        return total
    total_in_brackets = Formula(Bracketed(dice), comparison)
    pool = Formula(replace(dice, success=comparison))
    if dice.modifiers and dice.modifiers[-1] == Explode():
        raise NotationError(
            f"“{total}” has three readings. Write {pool} to count dice, {total_in_brackets} to "
            f"test the total, or {str(dice)[:-1]}x{comparison} to explode on those faces."
        )
    if dice.count >= 3 and not any(isinstance(each, Select) for each in dice.modifiers):
        return replace(pool, rival=total_in_brackets)
    kept_one = any(each in (Select("kh", 1), Select("kl", 1)) for each in dice.modifiers)
    return total if dice.count == 1 or kept_one else replace(total, rival=pool)


@v_args(inline=True)
class _Builder(Transformer[Token, Formula]):
    """One method for each rule of the grammar."""

    def start(self, term: Term, comparison: Comparison | None) -> Formula:
        if comparison and isinstance(term, Dice):
            return _pool_or_total(term, comparison)
        return Formula(term, comparison)

    def operation(self, left: Term, sign: Token, right: Term) -> Operation:
        if sign == "/" and not (isinstance(right, int) and right > 0):
            raise NotationError(f"Cannot divide by “{right}”: use a plain number above 0.")
        return Operation(left, str(sign), right)

    def bracketed(self, inner: Term) -> Bracketed:
        return Bracketed(inner)

    def negated(self, _minus: Token, inner: Term) -> Negated:
        return Negated(inner)

    def dice(
        self,
        count: int | None,
        sides: int,
        modifiers: tuple[Select | Explode, ...],
        success: Comparison | None,
    ) -> Dice:
        return Dice(1 if count is None else count, sides, modifiers, success)

    def percentile(self) -> int:
        return 100

    def modifiers(self, *modifiers: Select | Explode) -> tuple[Select | Explode, ...]:
        return modifiers

    def select(self, mode: Token, count: int | None) -> Select:
        if count is None:
            raise NotationError(f"“{mode}” needs a number of dice after it, as in {mode}1.")
        return Select("kh" if mode == "k" else str(mode), count)

    def explode(self, on: Comparison | None = None) -> Explode:
        return Explode(on)

    def comparison(self, sign: Token, minus: Token | None, target: int) -> Comparison:
        return Comparison("".join(sign.split()), -target if minus else target)

    def number(self, digits: Token) -> int:
        if int(digits) > MAX_NUMBER:
            raise NotationError(f"{digits} is too large: numbers stop at {MAX_NUMBER:,}.")
        return int(digits)
