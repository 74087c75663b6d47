"""What each Ability, Skill, weapon and Condition is for, with the words that players might ask for it by."""

ABILITIES = {
    "Physical": ("the body at work", "strength, dexterity, constitution, body"),
    "Mental": ("thought, memory and resolve", "intelligence, wisdom, mind, brains, smart"),
    "Technical": ("tools and machines", "technology, tech"),
    "Social": ("dealing with people", "charisma"),
    "Psychic": ("contact with what lies beyond", "magic, spell, psionic, esp"),
    "Senses": ("noticing and aiming", "perception, awareness"),
}

# First Aid has a whole topic of its own.
SKILLS = {
    "Athletic": (
        "lifting, swimming and lasting the distance",
        "lift, swim, endurance, carry, break down a door, force a door, kick down, haul, hold my breath",
    ),
    "Brawling": (
        "fighting hand to hand; every melee attack",
        "wrestle, melee skill, close combat, martial arts, skill for punching, skill for melee, fist fight",
    ),
    "Finesse": (
        "quiet feet and careful fingers",
        "stealth, sneak, hide, sleight of hand, pick a lock, lockpick, steal, pickpocket, lock, quietly",
    ),
    "Parkour": (
        "getting over, under and through",
        "climb, jump, acrobatics, vault, balance, leap, fence, rooftop, scale a wall",
    ),
    "Speed": ("running and reacting", "run, sprint, outrun, run away, flee, fast, how fast"),
    "Analysis": (
        "working out what the facts mean",
        "deduce, deduction, logic, puzzle, examine, investigate, forensics, piece together, figure out, make sense of, pattern, insight, autopsy",
    ),
    "Knowledge": (
        "what you have learned, or can look up",
        "lore, history, research, library, recall, remember, science",
    ),
    "Languages": (
        "reading and speaking other tongues",
        "translate, latin, decipher, foreign, read latin, language, inscription",
    ),
    "Will Power": ("holding your mind steady", "resolve, will save, wisdom save, possession, mind control, composure"),
    "Computers": (
        "getting into systems and data",
        "hack, hacking, laptop, password, internet, programming, database, phone, cctv, security system",
    ),
    "Driving": ("handling a vehicle", "car, vehicle, pilot, car chase, van, drive, truck, boat"),
    "Engineering": (
        "building and repairing",
        "repair, fix, mechanic, generator, electrical, engine, build a trap, fuse",
    ),
    "Equipment Use": ("getting the best from your kit", "gear, gadget, emf, camera, tools, device, operate"),
    "Modding": (
        "making kit do what it was not built for",
        "modify, tinker, craft, jury rig, upgrade gear, customise my, customize my, rig, rewire, extra parts",
    ),
    "Deceptive": ("lying and misleading", "lie, bluff, disguise, trick, fast talk, deceive"),
    "Diplomatic": ("talking people round", "persuade, persuasion, negotiate, convince, bargain"),
    "Inspiring": ("lifting others", "leadership, rally, encourage, motivate, pep talk"),
    "Intimidating": (
        "getting your way by menace",
        "threaten someone, interrogate, scare someone, bully, coerce, i threaten, threaten him, threaten the, frighten someone, until he talks",
    ),
    "Personality": ("being liked", "charm, flirt, seduce, first impression, perform"),
    "Attuned": (
        "feeling what lies beyond",
        "sixth sense, sense spirits, detect magic, aura, sense ghosts, feel energy, psychic energy, sense energy, feel the supernatural, vibes",
    ),
    "Channeling": (
        "letting something speak through you",
        "seance, medium, ouija, talk to spirits, speak with the dead, speak through me, contact the dead, commune, talk to the dead, summon",
    ),
    "Focus": ("holding a psychic effort", "concentration, concentrate, meditate"),
    "Occultism": ("knowing rites, signs and old names", "occult, ritual, arcana, exorcism, symbols, mythos, banish"),
    "Power": ("raw psychic force", "telekinesis, psychic attack, psychic blast"),
    "Accuracy": (
        "hitting what you aim at; every ranged attack",
        "aim, marksmanship, throw, ranged skill, skill to shoot, skill for shooting, skill for guns, skill for ranged",
    ),
    "Hearing": ("catching and placing sounds", "listen, hear, eavesdrop, noise, sound, overhear, whispers, footsteps"),
    "Presence": ("knowing when you are not alone", "being watched, danger sense, intuition, gut feeling"),
    "Smell": ("noticing by nose", "scent, sniff, odour, odor, taste"),
    "Vision": ("spotting what is there", "spot, spot hidden, look, search, notice, sight, perception check, glimpse"),
}

CONDITIONS = {
    "Angered": ("temper sours every dealing with people", "angry, rage, enraged, furious"),
    "Bleeding": ("Vitality ebbs with every Round", "bleed, blood, blood loss, haemorrhage"),
    "Blinded": (
        "whatever needs sight fails, or goes badly",
        "blind, can't see, cannot see, darkness, dark, eyes, blindfolded, pitch black, lights go out",
    ),
    "Burning": (
        "fire keeps doing harm, and panic may follow",
        "on fire, fire, burn, flames, ablaze, catch fire, set alight",
    ),
    "Cursed": ("a supernatural affliction, each with effects of its own", "curse, hex, hexed, jinx"),
    "Deafened": ("no check that needs hearing can be made", "deaf, can't hear, cannot hear, ears"),
    "Disorientated": (
        "it is hard to tell where you are, or which way you face",
        "dizzy, confused, lost, dazed, which way, facing, bearings, sense of direction, turned around",
    ),
    "Displaced": (
        "you have been moved against your will",
        "teleported, shoved, dragged, knockback, forced movement, thrown, flung, pulled, moved against my will",
    ),
    "Distracted": ("whatever needs concentration suffers", "distraction, can't concentrate, unfocused"),
    "Freezing": (
        "cold saps Vitality and slows the body",
        "cold, frozen, freeze, hypothermia, frostbite, ice, icy, blizzard, freezer",
    ),
    "Hindered": (
        "moving and acting come hard",
        "slowed, encumbered, difficult terrain, prone, hampered, slowed movement, slow, limping",
    ),
    "Incorporeal": (
        "not wholly solid, so contact has rules of its own",
        "intangible, ethereal, through walls, ghostly, hit a ghost, pass through, phase through, not solid",
    ),
    "Infected": (
        "a sickness or corruption that grows with time",
        "infection, disease, poison, poisoned, sick, bitten, zombie, virus, corruption",
    ),
    "Overwhelmed": ("there is too much at once to act well", "overload, overloaded, swamped"),
    "Panicked": ("fear makes you run or freeze", "panic, frightened, panicking"),
    "Paralysed": (
        "the body will do nothing",
        "paralysis, can't move, cannot move, stunned, petrified, immobile, frozen in place",
    ),
    "Restrained": (
        "you are tied or held",
        "tied up, grappled, grabs me, grabbed me, bound, held, pinned, handcuffed, trapped, tied, tied to, ropes, chained, cuffed, held down, entangled",
    ),
    "Threatened": (
        "something hostile is on you, and Fear is at stake each Round",
        "cornered, stalked, hunted, engaged, looming, fear every round, fear check every round, bearing down, right on top of me",
    ),
    "Tired": (
        "fatigue, which a failed rest can deepen",
        "exhausted, exhaustion, fatigue, fatigued, sleep, sleepy, slept, no sleep, awake, all night, weary",
    ),
    "Unconscious": (
        "you can't act, and at 0 Vitality you risk Dicing with Death",
        "knocked out, passed out, ko, faint, wake up, incapacitated, out cold, black out",
    ),
    "Wounded": ("a serious injury hampers movement and checks", "serious injury, maimed, crippled, broken leg"),
}

WEAPONS = {
    "Knife": "dagger, knives, switchblade, scalpel",
    "Bat": "baseball bat, club, cricket bat",
    "Axe": "ax, hatchet",
    "Crossbow": "cross bow",
    "Rock": "stone, brick, throw a stone",
    "Slingshot": "sling, catapult",
    "Sword": "katana, sabre, blade",
    "Nunchaku": "nunchucks, nunchuks",
    "Pistol": "handgun, revolver, sidearm",
    "Rifle": "sniper",
    "Bow": "arrow, longbow, archery",
    "Chainsaw": "chain saw",
    "Advanced Tech": "high tech, laser, proton pack, ray gun, sci fi",
    "Machine Gun": "machinegun, smg, tommy gun, automatic weapon, uzi",
    "Bare hands": "unarmed, punch, kick, fists, no weapon, without a weapon",
}
