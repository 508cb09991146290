"""`give task`"""
