import torch
from sentence_transformers import SentenceTransformer, util
from sentence_transformers.sentence_transformer import losses

NAME = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["A man is eating.", "The cat sleeps on the warm mat.", "Someone has lunch.", "Tax is due."]


def case_search_and_save():
    model = SentenceTransformer(NAME)
    found = model.encode(TEXTS, convert_to_tensor=True)
    model.save("copy")
    again = SentenceTransformer("copy").encode(TEXTS[0])
    return found, again, model.similarity(found, found), util.semantic_search(found[:1], found)


def case_a_loss_that_replays_dropout():
    model = SentenceTransformer(NAME).train()
    torch.manual_seed(0)
    pairs = [model.preprocess(TEXTS[:2]), model.preprocess(TEXTS[:1:-1])]
    loss = losses.CachedMultipleNegativesRankingLoss(model, mini_batch_size=1)(pairs, None)
    loss.backward()
    return loss, model[0].auto_model.encoder.layer[0].output.dense.bias.grad
