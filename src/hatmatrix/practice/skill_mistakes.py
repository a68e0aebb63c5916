"""Known mistakes that tasks replay with expressions of their own: each one's title and advice."""

OF_MATRICES = {
    "rows_for_columns": (
        "rows and columns exchanged",
        "The two numbers are the other way round. A size gives the rows first.",
    ),
    "product_reversed": (
        "a product in the other order",
        "This is for the product in the other order. The rows come from the first factor, and "
        "the columns from the last.",
    ),
    "root_forgotten": ("the square root forgotten", "This is the square. Take its square root."),
    "lengths_unsquared": (
        "entries added for a length",
        "This adds the sizes of the entries. For a length, square them, add, and take the root.",
    ),
    "lengths_added": (
        "Pythagoras without the squares",
        "This adds or subtracts the roots. At a right angle it is the squares that add.",
    ),
    "divided_by_length": (
        "dividing by ‖{column}‖ instead of ‖{column}‖²",
        "This divides by the vector’s length. A projection divides by its squared length, which "
        "is the vector’s dot product with itself.",
    ),
    "divided_by_square": (
        "dividing by ‖{column}‖² instead of ‖{column}‖",
        "This divides by the squared length. Take the square root first.",
    ),
    "taken_as_unit": (
        "a vector taken to have length 1",
        "This would be right for a unit vector. Any other needs dividing by its squared length.",
    ),
    "projected_other_way": (
        "the two vectors exchanged in a projection",
        "The two vectors have changed places. The one that you project onto is the one to "
        "divide by, and the one to take a multiple of.",
    ),
    "ratio_inverted": ("a ratio upside down", "The top and the bottom have changed places."),
    "other_part": (
        "the other part of {y}",
        "This is the other part of {y}. One part lies in the column space, and the other is at "
        "right angles to it.",
    ),
    "ones_for_identity": (
        "all ones for I",
        "This takes every entry from 1. I has ones on its diagonal, and zeros elsewhere.",
    ),
    "cofactor_signs": (
        "the determinant’s signs missed",
        "All three terms were added. Along the first row, the middle one is taken away.",
    ),
    "not_centred": (
        "the mean not taken away",
        "This uses the numbers as they are. Take the mean from each of them first.",
    ),
    "gradient_two_lost": (
        "the 2 lost in the gradient",
        "This is half of the gradient. Differentiating a square brings down a 2.",
    ),
    "projection_added": (
        "the projection added",
        "The projection was added. Take it away, to leave the part at right angles.",
    ),
    "projected_on_original": (
        "projecting on the original and not the orthogonal vector",
        "This projects onto an original column. Projections can be taken away one by one only "
        "along vectors that are at right angles, so use the new ones.",
    ),
    "projection_left_out": (
        "a projection left out",
        "A projection was not taken away. Take away one for each earlier vector.",
    ),
    "length_left": (
        "vectors not made of length 1",
        "These are at right angles, but are not unit vectors. Divide each by its length.",
    ),
    "triangle_transposed": (
        "R transposed",
        "This has R transposed. Its zeros are below the diagonal, because each q is at right "
        "angles to the earlier columns.",
    ),
    "original_length": (
        "an original column’s length in R",
        "The last entry is the length of the whole second column. It should be only the part "
        "along q₂: their dot product.",
    ),
    "scaled_length": (
        "a scaled vector’s length in R",
        "The last entry is the length of your u₂, which you had scaled. Use the dot product of q₂ "
        "with the second column.",
    ),
    "reduced_columns": (
        "the reduced matrix in place of {X}",
        "This comes from the reduced matrix, whose column space is not that of {X}. The pivots "
        "only say which columns of {X} itself to take.",
    ),
    "other_subspace": (
        "another of the four subspaces",
        "This is a basis of another of the four subspaces. Ask whether its vectors need an entry "
        "for each row of {X}, or one for each column.",
    ),
    "free_signs_kept": (
        "signs kept in a null space vector",
        "The entries were copied from the reduced matrix with their signs. They change sign when "
        "they cross the equals sign.",
    ),
    "particular_left_out": (
        "the null space alone",
        "This is only the null space. Add it to one solution of the normal equations.",
    ),
    "diagonal_for_eigenvalues": (
        "the diagonal for the eigenvalues",
        "These are the diagonal entries, which are the eigenvalues only of a triangular matrix.",
    ),
    "eigenvalues_for_singular": (
        "eigenvalues for singular values",
        "This uses the eigenvalues of {X}{T}{X}. The singular values are their square roots.",
    ),
    "other_eigenvector": (
        "the other eigenvector",
        "This belongs to the smaller eigenvalue. It is the direction that is stretched least.",
    ),
    "singular_value_kept": (
        "σ not inverted",
        "This is just {X}{T}, which stretches by σ₁. The pseudoinverse shrinks by σ₁.",
    ),
    "singular_value_once": (
        "dividing by σ only once",
        "Dividing {X}{T} by σ₁ leaves v₁u₁{T}. The pseudoinverse divides by σ₁ once more.",
    ),
    "transpose_forgotten": (
        "the transpose forgotten",
        "The pseudoinverse goes back the other way, so it has the shape of {X}{T}.",
    ),
    "not_shortest": (
        "a solution that is not the shortest",
        "This solves the normal equations, but it has a part in the null space. The shortest "
        "solution has none.",
    ),
    "weights_ignored": ("the weights left out", "W is missing. Count each row by its weight."),
    "weights_squared": (
        "the weights used twice",
        "Both factors were multiplied by the weights. W comes in only once.",
    ),
    "penalty_ignored": ("the penalty left out", "λ is missing. Add λI to {X}{T}{X}."),
    "penalty_everywhere": (
        "λ added to every entry",
        "λ was added to every entry. λI has it only on the diagonal.",
    ),
    "penalty_squared": ("λ² for λ", "This adds λ². It is the length that is squared, and not λ."),
}

OF_STATISTICS = {
    "n_for_n_minus_p": (
        "{n} for {n} − {p}",
        "This uses {n}. Each coefficient takes a degree of freedom, which leaves {n} − {p}.",
    ),
    "n_minus_1_for_n_minus_p": (
        "{n} − 1 for {n} − {p}",
        "This uses {n} − 1, as for a mean alone. Each coefficient takes a degree of freedom, "
        "which leaves {n} − {p}.",
    ),
    "unbiased_for_likeliest": (
        "s² for the maximum likelihood estimate",
        "This is the unbiased s². The likelihood is highest when {SSE} is divided by {n}.",
    ),
    "intercept_counted": (
        "the intercept counted in the regression’s degrees of freedom",
        "This counts the intercept. {SSM} is measured from the mean, so it has {p} − 1.",
    ),
    "unexplained_share": (
        "R² and 1 − R² exchanged",
        "R² and 1 − R² have changed places. R² is the share that the fit explains.",
    ),
    "s_for_variance": (
        "a standard deviation for a variance",
        "This uses the standard deviation of the errors where their variance belongs. Square it.",
    ),
    "variance_for_s": (
        "a variance for a standard deviation",
        "This uses a variance where its square root belongs.",
    ),
    "variance_left_out": (
        "the variance of the errors left out",
        "The variance of the errors is missing, as if it were 1.",
    ),
    "covariance_left_out": (
        "the covariance left out",
        "This uses only the diagonal. The coefficients are correlated, so the rest counts too.",
    ),
    "sums_for_mean_squares": (
        "sums of squares for mean squares",
        "This compares the sums of squares. Divide each by its degrees of freedom first.",
    ),
    "one_tail": (
        "a one-sided value from the table",
        "This leaves all of α in one tail. With two sides, look up 1 − α/2.",
    ),
    "z_for_t": (
        "the normal quantile for t",
        "This uses the normal quantile. σ was estimated, so use t, which is larger.",
    ),
    "multiplier_left_out": (
        "t* left out",
        "This goes only one standard error each way. Multiply it by the value from the table.",
    ),
    "confidence_for_prediction": (
        "the confidence interval for the prediction interval",
        "This is for the mean response. A new observation has an error of its own as well, so "
        "add 1 under the root.",
    ),
    "prediction_for_confidence": (
        "the prediction interval for the confidence interval",
        "This is for one new observation. The mean has no error of its own, so leave out the 1 "
        "under the root.",
    ),
    "claim_left_out": (
        "the hypothesised value left out",
        "This measures from 0. Take away the value that H₀ claims.",
    ),
    "common_logarithm": ("log₁₀ for ln", "This uses logarithms to base 10. Use the ln key."),
    "variance_not_counted": (
        "σ² not counted as a parameter",
        "This counts only the coefficients. σ² was estimated too.",
    ),
    "constant_unsquared": (
        "a square left out",
        "A distance in {x} was used as it is. Here it needs squaring.",
    ),
    "scaled_wrong_way": (
        "the slope scaled the wrong way",
        "When a predictor’s numbers get larger, each step of it does less. Divide the slope.",
    ),
    "means_for_differences": (
        "group means for differences",
        "These are the means. With an intercept, each later coefficient is a difference from A.",
    ),
    "wrong_coefficient": (
        "the other coefficient",
        "This uses the coefficient of the predictor that stays. Use the one that is left out.",
    ),
    "one_over_n_left_out": (
        "1/{n} left out of a leverage",
        "The 1/{n} is missing. Even a row at the mean of {x} has that much, from the intercept.",
    ),
    "other_share": (
        "{h}ᵢᵢ and 1 − {h}ᵢᵢ exchanged",
        "{h}ᵢᵢ and 1 − {h}ᵢᵢ have changed places. The fit follows a row by the share {h}ᵢᵢ, and "
        "the rest stays in its residual.",
    ),
    "multiplied_for_divided": (
        "multiplying by 1 − {h}ᵢᵢ",
        "This multiplies by 1 − {h}ᵢᵢ. Without the row, the line misses it by more, so divide.",
    ),
    "studentised_root": (
        "√(1 − {h}ᵢᵢ) for 1 − {h}ᵢᵢ",
        "The root belongs to a studentised residual. Here, divide by 1 − {h}ᵢᵢ itself.",
    ),
}
