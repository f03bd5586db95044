"""One handler for each verb, with its cost, its refusals and its effect. `verbs` lists them."""
