import fogbound
import gymnasium
import numpy as np
import pytest
from common import IDS


# MoviePy leaves the pipes open after it has read a video.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("name", IDS[3:])
def test_record_video_writes_each_step(name, tmp_path):
    moviepy = pytest.importorskip("moviepy")
    env = gymnasium.make(name, pool_size=1, render_mode="rgb_array", max_episode_steps=3)
    with gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos")) as env:
        env.reset(seed=0)
        frames = [env.render()]
        for _ in range(3):
            env.step(env.unwrapped.hint()[0])
            frames.append(env.render())
    assert len({frame.tobytes() for frame in frames}) == 4
    with moviepy.VideoFileClip(tmp_path / "videos" / "rl-video-episode-0.mp4") as clip:
        for written, drawn in zip(clip.iter_frames(), frames, strict=True):
            assert np.abs(written.astype(int) - drawn).mean() < 8


@pytest.mark.parametrize("name", IDS[:3])
def test_a_batch_draws_each_environment(name):
    options = {"pool_size": 3, "render_mode": "rgb_array"}
    native, plain = gymnasium.make_vec(name, 2, **options), gymnasium.make_vec(name, 2, "sync", **options)
    for envs in (native, plain):
        envs.reset(seed=0)
        envs.step([0, 1])
    assert np.array_equal(native.render(), plain.render())


def test_a_large_map_gets_small_tiles(tmp_path):
    (tmp_path / "map.txt").write_text("3 1024 9 3 0 0 0\n" + ("P" * 1024 + "\n") * 3)
    env = fogbound.Env("planet", file=tmp_path / "map.txt", render_mode="rgb_array")
    env.reset()
    assert env.render().shape[1] == 2048
