collect_ignore = ["stand_in"]
