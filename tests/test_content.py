import pytest

import rulewright
from rulewright.testing import scenario_tests
from support import CONTENT

test_built_in = scenario_tests(CONTENT)


@pytest.mark.parametrize("folder", [CONTENT], ids=lambda folder: folder.name)
def test_there_is_not_even_a_warning(folder):
    assert [str(each) for each in rulewright.check(folder)] == []
