"""What a different price, launch date or interest rate would change, as ranges."""
