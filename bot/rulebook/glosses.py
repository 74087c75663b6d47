"""What each Ability, Skill and Condition is for, with the words that players might ask for it by."""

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
    "Athletic": ("lifting, swimming and lasting the distance", "lift, swim, endurance, carry, push, break down a door"),
    "Brawling": (
        "fighting hand to hand; every melee attack",
        "wrestle, grapple, melee skill, close combat, martial arts",
    ),
    "Finesse": (
        "quiet feet and careful fingers",
        "stealth, sneak, hide, sleight of hand, pick a lock, lockpick, steal",
    ),
    "Parkour": ("getting over, under and through", "climb, jump, acrobatics, vault, balance, leap"),
    "Speed": ("running and reacting", "run, sprint, outrun, run away, flee, fast, movement, move"),
    "Analysis": (
        "working out what the facts mean",
        "deduce, deduction, logic, puzzle, examine, investigate, forensics",
    ),
    "Knowledge": (
        "what you have learned, or can look up",
        "lore, history, research, library, recall, remember, science",
    ),
    "Languages": ("reading and speaking other tongues", "translate, latin, decipher, foreign"),
    "Will Power": ("holding your mind steady", "resolve, will save, wisdom save, possession, mind control, composure"),
    "Computers": ("getting into systems and data", "hack, hacking, laptop, password, internet, programming"),
    "Driving": ("handling a vehicle", "car, vehicle, pilot, car chase, van"),
    "Engineering": ("building and repairing", "repair, fix, mechanic, generator, electrical"),
    "Equipment Use": ("getting the best from your kit", "gear, gadget, emf, camera, tools, device, operate"),
    "Modding": ("making kit do what it was not built for", "modify, tinker, craft, jury rig, upgrade gear"),
    "Deceptive": ("lying and misleading", "lie, bluff, disguise, trick, fast talk, deceive"),
    "Diplomatic": ("talking people round", "persuade, persuasion, negotiate, convince, bargain"),
    "Inspiring": ("lifting others", "leadership, rally, encourage, motivate, pep talk"),
    "Intimidating": ("getting your way by menace", "threaten someone, interrogate, scare someone, bully, coerce"),
    "Personality": ("being liked", "charm, flirt, seduce, first impression, perform"),
    "Attuned": ("feeling what lies beyond", "sixth sense, sense spirits, detect magic, aura, sense ghosts"),
    "Channeling": (
        "letting something speak through you",
        "seance, medium, ouija, talk to spirits, speak with the dead",
    ),
    "Focus": ("holding a psychic effort", "concentration, concentrate, meditate"),
    "Occultism": ("knowing rites, signs and old names", "occult, ritual, arcana, exorcism, symbols, mythos, banish"),
    "Power": ("raw psychic force", "telekinesis, psychic attack, psychic blast"),
    "Accuracy": (
        "hitting what you aim at; every ranged attack",
        "aim, marksmanship, throw, ranged skill, skill to shoot",
    ),
    "Hearing": ("catching and placing sounds", "listen, hear, eavesdrop, noise, sound"),
    "Presence": ("knowing when you are not alone", "being watched, danger sense, intuition, gut feeling"),
    "Smell": ("noticing by nose", "scent, sniff, odour, odor, taste"),
    "Vision": ("spotting what is there", "spot, spot hidden, look, search, notice, sight, perception check"),
}

CONDITIONS = {
    "Angered": ("temper sours every dealing with people", "angry, rage, enraged, furious"),
    "Bleeding": ("Vitality ebbs with every Round", "bleed, blood, blood loss, haemorrhage"),
    "Blinded": ("whatever needs sight fails, or goes badly", "blind, can't see, cannot see, darkness, dark"),
    "Burning": ("fire keeps doing harm, and panic may follow", "on fire, fire, burn, flames, ablaze, catch fire"),
    "Cursed": ("a supernatural affliction, each with effects of its own", "curse, hex, hexed, jinx"),
    "Deafened": ("no check that needs hearing can be made", "deaf, can't hear, cannot hear"),
    "Disorientated": ("it is hard to tell where you are, or which way you face", "dizzy, confused, lost, dazed"),
    "Displaced": ("you have been moved against your will", "teleported, shoved, dragged, knockback, forced movement"),
    "Distracted": ("whatever needs concentration suffers", "distraction, can't concentrate, unfocused"),
    "Freezing": ("cold saps Vitality and slows the body", "cold, frozen, freeze, hypothermia, frostbite, ice"),
    "Hindered": ("moving and acting come hard", "slowed, encumbered, difficult terrain, prone, hampered"),
    "Incorporeal": (
        "not wholly solid, so contact has rules of its own",
        "intangible, ethereal, through walls, ghostly, hit a ghost",
    ),
    "Infected": ("a sickness or corruption that grows with time", "infection, disease, poison, poisoned, sick, bitten"),
    "Overwhelmed": ("there is too much at once to act well", "overload, overloaded, swamped"),
    "Panicked": ("fear makes you run or freeze", "panic, frightened, panicking"),
    "Paralysed": ("the body will do nothing", "paralysis, can't move, cannot move, stunned, petrified, immobile"),
    "Restrained": ("you are tied or held", "tied up, grappled, grabbed, bound, held, pinned, handcuffed, trapped"),
    "Threatened": (
        "something hostile is on you, and Fear is at stake each Round",
        "cornered, stalked, hunted, engaged",
    ),
    "Tired": ("fatigue, which a failed rest can deepen", "exhausted, exhaustion, fatigue, fatigued, sleep, sleepy"),
    "Unconscious": (
        "you can't act, and at 0 Vitality you risk Dicing with Death",
        "knocked out, passed out, ko, faint, wake up, incapacitated",
    ),
    "Wounded": ("a serious injury hampers movement and checks", "serious injury, maimed, crippled, broken leg"),
}
