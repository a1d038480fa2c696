// Reinforcement learning: functions that make a module an agent. docs/rl.md describes them, and
// <ingot/rl.h> runs the result.
#pragma once

#include <ingot/agents/distillation.h>
#include <ingot/agents/dqn.h>
#include <ingot/agents/feudal.h>
#include <ingot/agents/off_policy.h>
#include <ingot/agents/on_policy.h>
#include <ingot/ingot.h>
