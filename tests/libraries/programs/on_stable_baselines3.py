"""A few updates of each family of agents, which are then saved and loaded."""

from stable_baselines3 import A2C, DQN, PPO, SAC, TD3
from stable_baselines3.common.envs import FakeImageEnv

REPLAY = {"learning_starts": 32, "batch_size": 8, "buffer_size": 100}


def learned(algorithm, environment, policy="MlpPolicy", steps=48, **options):
    agent = algorithm(policy, environment, seed=0, policy_kwargs={"net_arch": [8]}, **options)
    agent.learn(steps).save("agent")
    loaded = algorithm.load("agent")
    action, _ = loaded.predict(agent.get_env().reset(), deterministic=True)
    return loaded.policy.state_dict(), action


def case_on_policy():
    options = {"n_steps": 16, "batch_size": 8, "n_epochs": 2}
    exploring = learned(PPO, "Pendulum-v1", use_sde=True, **options)
    return learned(PPO, "CartPole-v1", **options), exploring


def case_off_policy():
    continuous = [learned(algorithm, "Pendulum-v1", **REPLAY) for algorithm in (SAC, TD3)]
    return learned(DQN, "CartPole-v1", **REPLAY), continuous


def case_from_pixels():
    screen = FakeImageEnv(screen_height=40, screen_width=40)
    screen.observation_space.seed(0)
    return learned(A2C, screen, "CnnPolicy", steps=16, n_steps=16)
