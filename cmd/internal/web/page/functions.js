// The functions of each language, by the ending of its files: a name, an example, and what it does.

const functions = {
  star: [
    ["roll", 'roll("2d6+1")', 'The total of any roll, such as "4d6kh3" or "1d6!".'],
    ["faces", 'faces("4d6")', "Each die, in a list from low to high."],
    ["counts", 'sum([n for face, n in counts("20d10") if face >= 8])', "How many dice show each face. It is quick for large pools."],
    ["chance", "chance(0.3)", "True 30% of the time."],
    ["draw", 'draw(["sun", "moon", "star"], 2)', "Two of the cards, with none drawn twice."],
    ["choose", 'choose("Push?", ["keep", "push"])', "The player's choice. The advice finds the best one."],
    ["table", 'table("spells.csv")', "The rows of a file that you add here. Name it above step, as in SPELLS = table(…)."],
    ["play", 'play("mage.cast", arete = 4)', "The result of a game's mechanic, or of another script."],
    ["tally", "tally(stress = 1)", "Adds to a count that is charted."],
    ["done", 'done(outcome = "hit", damage = 3)', "After return, it ends the roll with these results."],
    ["param", "param(3, min = 1, max = 8)", "In params, a setting with its range."],
  ],
  anydice: [
    ["output", 'output 3d6 named "three dice"', "Shows a roll's odds."],
    ["highest", "[highest 3 of 4d6]", "The sum of the best dice."],
    ["lowest", "[lowest 1 of 2d20]", "The sum of the worst dice."],
    ["middle", "[middle 1 of 3d20]", "The sum of the middle dice."],
    ["count", "[count {5, 6} in 8d6]", "How many dice show one of these."],
    ["explode", "[explode d6]", "Rolls again and adds, on the highest face."],
    ["absolute", "[absolute d6 - d6]", "Drops any minus sign."],
    ["contains", "[3d6 contains 6]", "1 if it does, and else 0."],
  ],
};

export const endingOf = (name) => name.split(".").at(-1).toLowerCase();

export const functionsOf = (name) => (Object.hasOwn(functions, endingOf(name)) ? functions[endingOf(name)] : []);
