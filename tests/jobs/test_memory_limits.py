import pytest

from ricciscope.errors import LimitError
from ricciscope.jobs import memory

MB = 2**20
V1 = ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file", 2**63 - 4096)
V2 = ("memory.max", "memory.current", "inactive_file", "max")


@pytest.mark.parametrize(
    ("membership", "limited", "unlimited", "version"),
    [
        ("0::/job/step", "job/step", "job", V2),
        ("0::/job/step", "job", "job/step", V2),
        ("0::/", "", "other", V2),
        ("4:memory:/job/step\n2:cpu,cpuacct:/\n0::/", "memory/job", "memory/job/step", V1),
        ("4:memory:/docker/as-the-host-names-it", "memory", "other", V1),
    ],
)
def test_a_cgroup_limits_what_is_free(
    tmp_path, monkeypatch, membership, limited, unlimited, version
):
    limit, use, cached, no_limit = version
    for level, most in ((limited, 400 * MB), (unlimited, no_limit)):
        (tmp_path / level).mkdir(parents=True, exist_ok=True)
        files = {limit: most, use: 300 * MB, "memory.stat": f"anon 1\n{cached} {100 * MB}"}
        for name, value in files.items():
            (tmp_path / level / name).write_text(f"{value}\n")
    (tmp_path / "cgroup").write_text(membership)
    monkeypatch.setattr(memory, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    memory.check_memory("Work", 200 * MB)
    with pytest.raises(LimitError, match=r"0\.2 GB is free"):
        memory.check_memory("Work", 200 * MB + 1)


def test_without_cgroups_the_machine_is_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_MEMBERSHIPS", tmp_path / "absent")
    memory.check_memory("Work", MB)
    with pytest.raises(LimitError):
        memory.check_memory("Work", 2**60)
