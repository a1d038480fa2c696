// Classic machine learning and preprocessing, with scikit-learn's meanings. See docs/classic.md.
#pragma once

#include <ingot/classic/bayes.h>
#include <ingot/classic/kmeans.h>
#include <ingot/classic/linear.h>
#include <ingot/classic/logistic.h>
#include <ingot/classic/neighbors.h>
#include <ingot/ingot.h>
#include <ingot/preprocess/one_hot.h>
#include <ingot/preprocess/pca.h>
#include <ingot/preprocess/scalers.h>
