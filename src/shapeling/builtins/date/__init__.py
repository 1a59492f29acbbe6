"""Date: https://tc39.es/ecma262/#sec-date-objects"""
