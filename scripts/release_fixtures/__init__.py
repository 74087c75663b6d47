"""Makes a release's fixtures by playing that release's own code on SimCord.

    python -m scripts.release_fixtures CHECKOUT tests/fixtures/VERSION-played

The upgrade tests use `server` and `facts` too, so old and new are observed in the same way. These modules must run
on every release from 2.0.0 on, so they use little of Veil but its commands.
"""
