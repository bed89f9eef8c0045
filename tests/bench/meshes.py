"""Bakes three storeys of 200 x 200 m, and plays them beside the ground floor alone."""

from harness import PLAYFARM, WORK, finish, instructions, report, usage

RUNS = 6000


def write_building(name, storeys):
    """Rooms of 20 m with a doorway in each wall, and four ramps from each storey to the next."""
    quads = []
    for storey in range(storeys):
        y = 4 * storey
        for x, z in ((x, z) for x in range(0, 200, 20) for z in range(0, 200, 20)):
            is_well = storey > 0 and x % 100 == 20 + 20 * storey and z % 100 == 40
            near = z + 4 if is_well else z
            quads.append([(x, y, near), (x, y, z + 20), (x + 20, y, z + 20), (x + 20, y, near)])
            if is_well:
                quads.append([(x + 2, y - 4, z), (x + 2, y - 4, near), (x + 16, y, near),
                              (x + 16, y, z)])
                quads.append([(x + 16, y, z), (x + 16, y, near), (x + 20, y, near), (x + 20, y, z)])
            for a, b in ((0, 8), (12, 20)):
                quads.append([(x + a, y, z), (x + b, y, z), (x + b, y + 4, z), (x + a, y + 4, z)])
                quads.append([(x, y, z + a), (x, y, z + b), (x, y + 4, z + b), (x, y + 4, z + a)])
    lines = ["".join(f"v {x} {y} {z}\n" for x, y, z in quad) + "f -4 -3 -2 -1\n" for quad in quads]
    (WORK / f"{name}.obj").write_text("".join(lines))
    coins = [f"collectible,{x},{4 * (x // 20 % storeys)},{z}\n"
             for x in range(10, 200, 20) for z in range(10, 200, 40)]
    (WORK / f"{name}.csv").write_text("type,x,y,z\nstart,50,0,50\n" + "".join(coins))
    (WORK / f"{name}.yaml").write_text(
        f"model: explore\nparams: {{level: {{map: {name}.obj, entities: {name}.csv}}}}\n")


def seconds_a_run(name):
    few, many = (usage(PLAYFARM, "run", f"{name}.yaml", "--runs", runs, "--threads", 1,
                       "-o", f"{name}-{runs}.h5")[1] for runs in (100, RUNS + 100))
    return (many - few) / RUNS


write_building("flat", 1)
write_building("tall", 3)
_, seconds, megabytes = usage(PLAYFARM, "level", "tall.obj")
report("billion instructions to bake three storeys",
       instructions(PLAYFARM, "level", "tall.obj") / 1e9, at_most=34, note=f"{seconds:.1f} CPU s")
report("megabytes to bake them", megabytes, at_most=500)
flat, tall = seconds_a_run("flat"), seconds_a_run("tall")
report("speed on three storeys, as a share of that on one", flat / tall, at_least=0.5,
       note=f"{1 / tall:,.0f} runs a second")
finish()
