package com.example.parcels;

import org.springframework.boot.test.autoconfigure.data.r2dbc.DataR2dbcTest;

@DataR2dbcTest
abstract class R2dbcSlice {

}
