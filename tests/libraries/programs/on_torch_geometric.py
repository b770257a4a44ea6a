import copy

import torch
import torch.nn.functional as F
from torch_geometric import EdgeIndex, HashTensor, Index, nn, transforms, utils
from torch_geometric.data import Data, HeteroData, InMemoryDataset
from torch_geometric.datasets import KarateClub
from torch_geometric.loader import DataLoader


def graph(nodes=9, edges=30):
    edge_index = utils.to_undirected(torch.randint(nodes, (2, edges)))
    return Data(torch.randn(nodes, 4), edge_index, y=torch.randint(3, (1,)))


def with_gradients(model, *inputs):
    output = model(*inputs)
    return output, torch.autograd.grad(output.square().sum(), list(model.parameters()))


def case_node_classification():
    data = KarateClub()[0]
    model = nn.GCN(data.num_features, 8, num_layers=2, out_channels=4, dropout=0.3)
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.02), []
    for _ in range(8):
        optimizer.zero_grad()
        logits = model(data.x, data.edge_index)
        losses.append(F.cross_entropy(logits[data.train_mask], data.y[data.train_mask]))
        losses[-1].backward()
        optimizer.step()
    return losses, model.eval()(data.x, data.edge_index)


def case_layers_on_every_form_of_graph():
    data = graph()
    forms = [
        data.edge_index,
        EdgeIndex(data.edge_index, sparse_size=(9, 9)).sort_by("col", stable=True)[0],
        utils.to_torch_coo_tensor(data.edge_index, size=9),
        transforms.ToSparseTensor(layout=torch.sparse_csr)(data).adj_t,
    ]
    layers = nn.GCNConv(4, 3), nn.GATConv(4, 3, heads=2), nn.GINConv(nn.MLP([4, 8, 3], norm=None))
    layers += nn.SAGEConv(4, 3), nn.SAGEConv(4, 3, aggr="max")
    return [with_gradients(layer, data.x, form) for layer in layers for form in forms]


def case_batches_and_pooling():
    convolution, pool = nn.GraphConv(4, 6), nn.TopKPooling(6)
    results = []
    graphs = [graph(nodes) for nodes in range(5, 11)]
    for batch in DataLoader(graphs, batch_size=3, shuffle=True, num_workers=1):
        x = convolution(batch.x, batch.edge_index)
        x, edge_index, _, owner, *_ = pool(x, batch.edge_index, batch=batch.batch)
        pooled = nn.global_mean_pool(x, owner) + nn.global_max_pool(x, owner)
        results += [
            pooled,
            edge_index,
            nn.aggr.MeanAggregation()(batch.x, ptr=batch.ptr),
            str(batch),
        ]
    return results


def case_heterogeneous_graph():
    data = HeteroData({"user": {"x": torch.randn(5, 4)}, "film": {"x": torch.randn(7, 6)}})
    data["user", "rates", "film"].edge_index = torch.randint(5, (2, 12))
    data = transforms.ToUndirected()(data)
    by_type = nn.HeteroConv({kind: nn.SAGEConv((-1, -1), 8) for kind in data.edge_types})
    attention = nn.HGTConv(8, 4, data.metadata(), heads=2)
    return attention(by_type(data.x_dict, data.edge_index_dict), data.edge_index_dict)


def case_indices_keep_what_they_know():
    edges = EdgeIndex([[0, 1, 1, 2], [1, 0, 2, 1]], sparse_size=(3, 3), sort_order="row")
    rows, x = edges[0], torch.randn(3, 2)
    made = [
        edges.flip(0), edges[:, 1:], edges[:, rows > 0], edges + 2, edges.int(), edges.t(), rows,
        torch.cat([edges, edges], 1), Index([2, 0, 1]).sort()[0], copy.deepcopy(edges),
    ]  # fmt: skip
    table = HashTensor([40, 7, 19], x)
    return [repr(each) for each in made], edges @ x, x[rows], table[[19, 40]]


def case_saved_data_set():
    graphs = [graph(), graph(6)]
    for each in graphs:
        each.adj = utils.to_torch_csr_tensor(each.edge_index, size=each.num_nodes)
        each.edge_index = EdgeIndex(each.edge_index, sort_order="row", is_undirected=True)
    InMemoryDataset.save(graphs, "graphs.pt")
    dataset = InMemoryDataset()
    dataset.load("graphs.pt")
    return [(repr(each.edge_index), each.adj, each.x) for each in dataset]
