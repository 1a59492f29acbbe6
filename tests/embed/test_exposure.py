import pytest

from shapeling import Context, JSError, expose


class Account:
    def __init__(self):
        self.balance = 0
        self.note = ""
        self.password = "secret"

    def deposit(self, amount):
        self.balance += amount
        return self

    @property
    def broken(self):
        raise LookupError("no")


@pytest.fixture
def account():
    return Account()


@pytest.fixture
def context(account):
    context = Context()
    context.globals["a"] = expose(account, "balance", "deposit", writable=["note"])
    return context


def test_listed_members_are_live(context, account):
    assert context.eval("a.deposit(2).deposit(3).balance") == 5
    source = "var sum = 0; for (let i = 0; i < 3000; i++) { a.note = i; sum += a.note } sum"
    assert context.eval(source) == sum(range(3000))
    account.balance = 9
    assert context.eval("JSON.stringify(a)") == '{"balance":9,"note":2999}'
    assert context.eval("a.deposit === a.deposit")


def test_nothing_else_is_reachable(context, account):
    assert context.eval("Reflect.ownKeys(a)") == ["balance", "deposit", "note"]
    hidden = "[a.password, a.__class__, a.__dict__, a.target, a.deposit.__self__]"
    assert context.eval(hidden) == [None] * 5
    context.eval("a.password = 'x'; a.balance = 100")
    with pytest.raises(JSError, match="read only property 'balance'"):
        context.eval("'use strict'; a.balance = 100")
    context.eval("Object.defineProperty(a, 'balance', { value: 100 })")
    assert (account.password, account.balance) == ("secret", 0)


def test_it_comes_back_as_itself(context, account):
    assert context.eval("a") is account
    assert context.eval("({ a })").to_python()["a"] is account


def test_a_members_exception_is_a_throw(context, account):
    context.globals["b"] = expose(account, "broken")
    with pytest.raises(JSError, match="LookupError: no") as caught:
        context.eval("b.broken")
    assert type(caught.value.__cause__) is LookupError


def test_a_member_that_is_an_object_is_not_exposed_in_turn(context, account):
    account.note = Account()
    with pytest.raises(JSError, match=r"cannot pass a Python .*Account"):
        context.eval("a.note")


def test_bad_lists_of_members_are_refused(account):
    with pytest.raises(AttributeError, match="blance"):
        expose(account, "blance")
    with pytest.raises(TypeError, match="must be a str, not list"):
        expose(account, ["balance"])
    with pytest.raises(TypeError, match="writable must be a list of names"):
        expose(account, writable="note")
