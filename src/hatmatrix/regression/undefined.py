"""A quantity that does not exist is a value with a reason, never NaN."""

from hatmatrix.records import record


@record
class Undefined:
    reason: str


DEPENDENT = Undefined("this column is a combination of earlier ones")
NO_DEGREES = Undefined("there are only as many rows as independent columns")
PERFECT_FIT = Undefined("the fit is perfect, so there is no error to compare with")
CONSTANT_RESPONSE = Undefined("the response does not vary, so there is nothing to explain")
NO_PREDICTOR = Undefined("there is no predictor to test")
LEVERAGE_ONE = Undefined("its leverage is 1, so the fit passes through it whatever its value")
NO_SPARE_DEGREE = Undefined("without this row, no degrees of freedom would be left")
ZERO_OVER_ZERO = Undefined("the fit without this row is perfect, and the change is 0")
SOME_LEVERAGE_ONE = Undefined("a row has leverage 1, so the other rows cannot predict it")
RIDGE = Undefined("ridge shrinks the coefficients on purpose, so the usual theory does not hold")
