"""Networks as scikit-learn's estimators. skorch imports torch-geometric too, if it is there."""

import pickle

import numpy as np
import torch
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from skorch import NeuralNetClassifier, NeuralNetRegressor, callbacks
from torch import nn

X = np.random.default_rng(0).standard_normal((60, 4), np.float32)
Y = X[:, :3].argmax(1)


def classifier(**options):
    module = nn.Sequential(nn.Linear(4, 5), nn.ReLU(), nn.Dropout(0.1), nn.Linear(5, 3))
    options |= {"criterion": nn.CrossEntropyLoss, "iterator_train__shuffle": True}
    return NeuralNetClassifier(module, max_epochs=3, batch_size=16, verbose=0, **options)


def case_fit_with_callbacks_then_save_and_load():
    chosen = [
        callbacks.Checkpoint(load_best=True),
        callbacks.EpochScoring("f1_macro"),
        callbacks.GradientNormClipping(1.0),
        callbacks.LRScheduler("StepLR", step_size=1),
    ]
    net = classifier(optimizer=torch.optim.Adam, lr=0.05, callbacks=chosen).fit(X, Y)
    net.save_params(f_params="net.safetensors", use_safetensors=True)
    loaded = classifier().initialize()
    loaded.load_params(f_params="net.safetensors", use_safetensors=True)
    continued = pickle.loads(pickle.dumps(loaded)).partial_fit(X, Y)
    return net.history[:, "valid_loss"], loaded.predict(X), continued.predict_proba(X)


def case_grid_search_over_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), classifier(train_split=None))
    grid = {"neuralnetclassifier__lr": [0.01, 0.3]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss", cv=2, error_score="raise")
    return search.fit(X, Y).cv_results_["mean_test_score"]


def case_regression():
    return NeuralNetRegressor(nn.Linear(4, 4), lr=0.1, verbose=0).fit(X, 2 * X).predict(X)
