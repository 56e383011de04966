"""What words mean: the hierarchy learner of Hastings et al. (1991), and its extensions."""
