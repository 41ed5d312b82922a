# A mod gives only the messages that it changes.
cleared-text = Every lantern is lit!
