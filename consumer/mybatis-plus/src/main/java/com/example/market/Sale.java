package com.example.market;

/** As it was before Firn: its key has the default type, ASSIGN_ID. */
public class Sale {

	Long id;

	StallId stall;

}
