"""Metrics of each domain, accumulated over batches."""

import pickle

import torchmetrics
from torch import rand, randint
from torchmetrics import audio, classification, clustering, image, regression, retrieval, text


def accumulated(metrics, batch):
    """The first batch's values, and those of two after a trip through a pickle."""
    collection = torchmetrics.MetricCollection(metrics)
    first = collection(*batch())
    collection = pickle.loads(pickle.dumps(collection))
    collection.update(*batch())
    return first, collection.compute()


def case_classification():
    names = "Accuracy AUROC AveragePrecision CalibrationError CohenKappa ConfusionMatrix F1Score"
    metrics = [getattr(classification, f"Multiclass{name}")(4) for name in names.split()]
    metrics.append(classification.MulticlassROC(4, thresholds=5))
    return accumulated(metrics, lambda: (rand(40, 4).softmax(1), randint(4, (40,))))


def case_regression():
    names = "KendallRankCorrCoef MeanSquaredError PearsonCorrCoef R2Score SpearmanCorrCoef"
    metrics = [getattr(regression, name)() for name in names.split()]
    metrics.append(torchmetrics.wrappers.BootStrapper(regression.MeanAbsoluteError()))
    return accumulated(metrics, lambda: (rand(30), rand(30)))


def case_images_and_their_gradient():
    metrics = [image.StructuralSimilarityIndexMeasure(), image.PeakSignalNoiseRatio(1.0)]
    x = rand(1, 2, 16, 16, requires_grad=True)
    image.StructuralSimilarityIndexMeasure()(x, x.detach().sqrt()).backward()
    return accumulated(metrics, lambda: (y := rand(2, 3, 16, 16), y.square())), x.grad


def case_retrieval_clustering_audio_and_text():
    ranking = [retrieval.RetrievalMAP(), retrieval.RetrievalNormalizedDCG()]
    groups = [clustering.AdjustedRandScore(), clustering.NormalizedMutualInfoScore()]
    return [
        accumulated(ranking, lambda: (rand(30), randint(2, (30,)), randint(3, (30,)))),
        accumulated(groups, lambda: randint(3, (2, 30))),
        accumulated([audio.SignalDistortionRatio(filter_length=16)], lambda: rand(2, 2, 200)),
        accumulated([text.Perplexity()], lambda: (rand(2, 5, 7), randint(7, (2, 5)))),
        text.BLEUScore(2)(["the cat is on a mat"], [["the cat is on the mat"]]),
    ]
